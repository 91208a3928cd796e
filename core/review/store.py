"""The database: SQLite in the user's data folder, or PostgreSQL by POSTLENS_DATABASE_URL.

Writers take turns on both, so the same short transactions are safe on either.
"""

import os
import re
import sqlite3
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder
from postlens.core.review.schema import REVISION, settings

URL_VARIABLE = "POSTLENS_DATABASE_URL"
SCRUB_DUE = "scrub_due"

_FILE_NAME = "review.db"
_PATIENCE = 60  # seconds to wait for other users of the database
_WRITERS_LOCK = 7_065_737  # any number, the same in every process
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_opening = threading.Lock()


class Store:
    def __init__(self, url: str) -> None:
        self._url = _checked(url)
        self._is_sqlite = self._url.get_backend_name() == "sqlite"
        if self._is_sqlite:
            _make_private(Path(str(self._url.database)))
        self._engine = sa.create_engine(
            self._url,
            hide_parameters=True,  # they hold posts
            pool_pre_ping=not self._is_sqlite,
            max_overflow=40,
            connect_args={"timeout": _PATIENCE} if self._is_sqlite else {"connect_timeout": 10},
        )
        if self._is_sqlite:
            sa.event.listen(self._engine, "connect", _set_up_sqlite)
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view. It never waits for a writer."""
        with self._connection() as db:
            if self._is_sqlite:
                db.exec_driver_sql("BEGIN")
            else:
                db.execution_options(isolation_level="REPEATABLE READ")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, alone, and on disk when the block ends."""
        with self._connection() as db:
            if self._is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                db.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITERS_LOCK)))
            yield db
            db.commit()

    def scrub(self) -> None:
        """If a purge has deleted rows, rewrite the files without them."""
        with self.reading() as db:
            due = read_setting(db, SCRUB_DUE)
        if not due:
            return
        with self._connection() as db:
            db.execution_options(isolation_level="AUTOCOMMIT")
            if not (_scrub_sqlite(db) if self._is_sqlite else _scrub_postgresql(db)):
                raise PostlensError(
                    "The posts are deleted, but another program is reading the database, so their "
                    "text is still in its files. Close that program, and purge again."
                )
        with self.writing() as db:
            if read_setting(db, SCRUB_DUE) == due:
                write_setting(db, SCRUB_DUE, None)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as db:
                yield db
        except DBAPIError as error:
            # Later lines of a PostgreSQL message can quote a row.
            cause = str(error.orig).partition("\n")[0].rstrip(".")
            place = self._url.set(query={}).render_as_string(hide_password=True)
            cure = (
                "Check the file and the disk, or restore it from a copy"
                if self._is_sqlite
                else f"Check {URL_VARIABLE} and the server"
            )
            raise PostlensError(f"The review store {place} failed: {cause}. {cure}.") from None

    def _migrate(self) -> None:
        with self.reading() as db:
            if _revision(db) == REVISION:
                return
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        folder = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", folder.replace("%", "%%"))
        with self.writing() as db:
            config.attributes["connection"] = db
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise PostlensError(
                    "A newer Postlens, or another program, wrote the review store. Upgrade "
                    f"Postlens, or set {URL_VARIABLE} to a database of its own."
                ) from None


def open_store() -> Store:
    """The user's store, created or upgraded if need be. Threads may share it."""
    with _opening:
        return _store_at(os.environ.get(URL_VARIABLE) or f"sqlite:///{home_folder() / _FILE_NAME}")


def store_exists() -> bool:
    return bool(os.environ.get(URL_VARIABLE)) or (home_folder() / _FILE_NAME).exists()


def read_setting(db: sa.Connection, name: str) -> Any:
    return db.scalar(sa.select(settings.c.value).where(settings.c.name == name))


def write_setting(db: sa.Connection, name: str, value: Any) -> None:
    db.execute(sa.delete(settings).where(settings.c.name == name))
    db.execute(sa.insert(settings).values(name=name, value=value))


def storable(text: str) -> str:
    """Replace what a database refuses, character for character, so that offsets still hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def searchable(text: str) -> str:
    """Folded here, because the two databases differ on case beyond ASCII."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def now() -> datetime:
    return datetime.now(UTC)


@cache
def _store_at(url: str) -> Store:
    return Store(url)


def _checked(address: str) -> sa.URL:
    if address.startswith("sqlite:///"):  # taken whole: a folder's name may hold ? or %
        return sa.URL.create("sqlite", database=address.removeprefix("sqlite:///"))
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise PostlensError(
            f"{URL_VARIABLE} is not a database that Postlens can use. "
            "Set it to postgresql://USER@HOST/DATABASE or sqlite:///PATH, or unset it."
        )
    return url.set(drivername="postgresql+psycopg")


def _make_private(path: Path) -> None:
    # SQLite gives its journal the mode of this file.
    if not path.exists():
        path.touch(mode=0o600)
    if path.is_file():
        path.chmod(0o600)


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `reading` and `writing` begin their own transactions
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _revision(db: sa.Connection) -> str | None:
    if not sa.inspect(db).has_table("alembic_version"):
        return None
    return db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _scrub_sqlite(db: sa.Connection) -> bool:
    db.exec_driver_sql("VACUUM")
    return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()  # 1 when blocked


def _scrub_postgresql(db: sa.Connection) -> bool:
    # VACUUM keeps the rows that an older transaction could still see.
    older = sa.text(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND xact_start < :purged_at"
    ).bindparams(purged_at=db.scalar(sa.select(sa.func.now())))
    deadline = time.monotonic() + _PATIENCE
    while db.scalar(older):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    db.exec_driver_sql("VACUUM FULL contents, notes, posts")
    return True
