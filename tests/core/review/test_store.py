import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from postlens.core import PostlensError
from postlens.core.review.posts import read_post
from postlens.core.review.schema import REVISION, contents, metadata
from postlens.core.review.store import URL_VARIABLE, Store, open_store, store_exists
from tests.core.review.filling import act, exported, import_rows, listed, stored_ids

# One dump for each released format. Never regenerate one: users hold databases like it.
RELEASED = sorted(Path(__file__).with_name("released").glob("*.sql"))


@pytest.fixture(autouse=True)
def no_address(monkeypatch):
    monkeypatch.delenv(URL_VARIABLE, raising=False)


def test_the_migrations_build_the_schema(store):
    with store.reading() as db:
        context = MigrationContext.configure(db)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("dump", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_with_all_its_work(dump, home, tmp_path):
    home.mkdir()
    with closing(sqlite3.connect(home / "review.db")) as old:
        old.executescript(dump.read_text("utf-8"))
    store = open_store()
    decided = [(r["id"], r["status"], r["note"]) for r in exported(store, "decisions")]
    assert decided == [("007", "escalated", "told the duty nurse"), ("b", "confirmed", None)]
    assert listed(store) == ["c", "d"]
    assert listed(store, pile="disagreements") == ["b"]
    post = read_post(store, stored_ids(store)["007"])
    assert (post.text, post.assessment.statement) == ("I don’t want to be here anymore", "own")
    import_rows(store, tmp_path, [{"id": "007", "text": post.text}])
    assert exported(store, "rows")[-1]["outcome"] == "duplicate"
    act(store, "007", "close")
    assert listed(store, pile="escalations") == []


def test_only_the_user_can_read_the_files(home, tmp_path):
    assert not store_exists()
    import_rows(open_store(), tmp_path, [{"author": "kim", "text": "three little words"}])
    modes = {path.name: path.stat().st_mode & 0o077 for path in (home, *home.iterdir())}
    assert {"review.db", "review.db-wal", "author.key"} <= modes.keys()
    assert not any(modes.values())


def test_a_newer_database_is_refused(store, home):
    with store.writing() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = 'v999'")
    with pytest.raises(PostlensError, match="Upgrade Postlens"):
        Store(os.environ.get(URL_VARIABLE, f"sqlite:///{home}/review.db"))


def test_a_damaged_file_is_named_and_left_alone(home):
    home.mkdir()
    (home / "review.db").write_bytes(b"not a database" * 100)
    with pytest.raises(PostlensError, match=r"review\.db.*restore it"):
        open_store()
    assert (home / "review.db").read_bytes() == b"not a database" * 100


def test_an_error_quotes_neither_a_post_nor_a_password(store, tmp_path):
    with pytest.raises(PostlensError) as failure, store.writing() as db:
        db.execute(sa.insert(contents).values(post_id=1, text="zanzibar", searchable=None))
    assert "zanzibar" not in str(failure.value) and failure.value.__suppress_context__
    no_server = f"postgresql://ann:zanzibar@/db?host={tmp_path}"
    for url in (no_server, "mysql://ann:zanzibar@/db", "zanzibar"):
        with pytest.raises(PostlensError, match=URL_VARIABLE) as failure:
            Store(url)
        assert "zanzibar" not in str(failure.value) and "\n" not in str(failure.value)
