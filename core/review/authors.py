"""Pseudonyms for authors. The key is a file of its own, so the database alone names nobody."""

import hmac
import secrets
import tempfile
import unicodedata
from pathlib import Path

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder
from postlens.core.review.schema import posts
from postlens.core.review.store import Store, read_setting, storable, write_setting

_KEY_CHECK = "author_key_check"


class Pseudonyms:
    def __init__(self, store: Store) -> None:
        path = home_folder() / "author.key"
        with store.writing() as db:
            if not path.exists():
                _write_key(path)
            self._key = path.read_bytes()
            check = self.of("")
            if read_setting(db, _KEY_CHECK) == check:
                return
            # With another key, one author would become two, and a purge would miss posts.
            if db.scalar(sa.select(sa.exists().where(posts.c.author.is_not(None)))):
                raise PostlensError(
                    f"{path} is not the key that this store's authors were pseudonymised with. "
                    "Copy that file from your backup, or from the machine that first imported."
                )
            write_setting(db, _KEY_CHECK, check)

    def of(self, author: str) -> str:
        name = unicodedata.normalize("NFC", storable(author)).strip().casefold()
        return "author-" + hmac.new(self._key, name.encode(), "sha256").hexdigest()[:14]


def _write_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as private:
        private.write(secrets.token_hex(32).encode())
    Path(private.name).replace(path)
