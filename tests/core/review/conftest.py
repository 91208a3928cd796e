"""`store` is an empty review store, once on SQLite and once on PostgreSQL."""

from dataclasses import replace

import pytest

from postlens.core.review.schema import REVISION, metadata
from postlens.core.review.store import URL_VARIABLE, open_store
from postlens.models.bundle import SHIPPED, Bundle
from tests.core.review.filling import Filler
from tests.core.review.postgresql import address, running_postgresql


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as folder:
        yield folder


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, monkeypatch):
    monkeypatch.delenv(URL_VARIABLE, raising=False)
    if request.param == "postgresql":
        monkeypatch.setenv(URL_VARIABLE, address(request.getfixturevalue("postgresql")))
    opened = open_store()
    yield opened
    if request.param == "postgresql":
        empty(opened)
    opened.close()


def empty(store):
    """Much quicker than a new database for each test."""
    with store.writing() as db:
        db.exec_driver_sql("SET LOCAL session_replication_role = replica")  # no triggers
        for table in metadata.tables:
            db.exec_driver_sql(f"DELETE FROM {table}")
        db.exec_driver_sql("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")
        db.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{REVISION}'")


@pytest.fixture(scope="session")
def bundle():
    """Three of the shipped heads, each flagging at 0.5, for posts with invented scores."""
    shipped = Bundle.load(SHIPPED)
    names = ("suicide", "stress", "burden")
    heads = {name: replace(shipped.heads[name], threshold=0.5) for name in names}
    return replace(shipped, heads=heads, tensors={}, tables={})


@pytest.fixture
def fill(store, bundle, tmp_path):
    return Filler(store, bundle, tmp_path)
