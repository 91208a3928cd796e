import os
import subprocess

import pytest

from postlens.core import PostlensError
from postlens.core.review.batches import accounts
from postlens.core.review.causes import save_cause
from postlens.core.review.decisions import decide
from postlens.core.review.posts import read_post
from postlens.core.review.purge import plan_author_purge, plan_batch_purge, purge
from postlens.core.review.scoring import backlog, save_assessments
from postlens.core.review.store import URL_VARIABLE, Store
from tests.core.review.filling import act, exported, listed, stored_ids


@pytest.fixture(autouse=True)
def two_batches(store, fill):
    long = " ".join(f"zanzibar{n * 7919}" for n in range(3000))  # spills over many pages
    fill(a={"text": "zanzibar marmalade", "author": "kim_smith"}, b={"author": "lee"})
    fill(c={"text": long, "author": "Kim_Smith"}, b={"author": "lee"}, d={"text": "quince jelly"})
    act(store, "a", "escalate", note="she wrote zanzibar")
    save_cause(store, stored_ids(store)["a"], "stress", "zanzibar")


@pytest.fixture
def on_disk(request, store, home):
    def read():
        folder = home
        if URL_VARIABLE in os.environ:
            with store.reading() as db:
                db.exec_driver_sql("CHECKPOINT")
                number = "SELECT oid FROM pg_database WHERE datname = current_database()"
                oid = db.exec_driver_sql(number).scalar()
            folder = request.getfixturevalue("postgresql") / "data" / "base" / str(oid)
        # Not read here: closing a database file would drop this process's locks on it.
        files = [path for path in folder.iterdir() if path.is_file()]
        return subprocess.run(["cat", *files], capture_output=True).stdout

    return read


def test_an_authors_words_really_leave_the_files(store, on_disk):
    with store.writing() as db:
        db.exec_driver_sql("ANALYZE")
    assert b"zanzibar" in on_disk() and b"kim_smith" not in on_disk().lower()
    assert purge(store, plan_author_purge(store, "kim_smith"), "lead", is_lead=True) == 2
    assert b"zanzibar" not in on_disk() and b"quince" in on_disk()
    assert listed(store, pile="all") == ["b", "d"]
    assert backlog(store).total == 0


def test_the_log_and_an_open_escalation_outlive_the_purge(store):
    author = read_post(store, stored_ids(store)["a"]).author
    plan = plan_author_purge(store, author)
    assert (plan.posts, plan.open_escalations) == (2, 1)
    purge(store, plan, "lead", is_lead=True)
    (row,) = exported(store, "decisions", with_text=True)
    assert (row["id"], row["decision"], row["note"], row["text"]) == ("a", "escalate", None, None)
    assert listed(store, pile="escalations") == ["a"]
    assert f"{author}: 2 posts" in [line["detail"] for line in exported(store, "log")]


def test_a_batch_takes_its_shared_posts_with_it_and_says_so(store, fill):
    plan = plan_batch_purge(store, 1)
    assert (plan.posts, plan.in_other_batches) == (2, 1)
    purge(store, plan, "lead", is_lead=True)
    assert listed(store, pile="all") == ["c", "d"]
    assert accounts(store, [1])[0].counts["purged"] == 2
    fill(b={"author": "lee"})
    assert listed(store, pile="all") == ["c", "d", "b"]


def test_work_that_was_under_way_brings_no_words_back(store, on_disk):
    post = read_post(store, stored_ids(store)["a"])
    purge(store, plan_author_purge(store, "kim_smith"), "lead", is_lead=True)
    save_assessments(store, "any", {post.id: post.assessment})
    save_cause(store, post.id, "stress", "zanzibar")
    assert decide(store, post.shown(), "bo", "confirm", "zanzibar again").action == "confirm"
    assert b"zanzibar" not in on_disk()
    assert listed(store, pile="all") == ["b", "d"]


def test_a_purge_that_was_cut_short_is_finished_later(store, on_disk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Store, "scrub", lambda self: None)
        purge(store, plan_author_purge(store, "kim_smith"), "lead", is_lead=True)
    assert b"zanzibar" in on_disk()
    store.scrub()
    assert b"zanzibar" not in on_disk()


def test_only_a_lead_purges_and_only_what_exists(store):
    with pytest.raises(PostlensError, match="Only a lead"):
        purge(store, plan_batch_purge(store, 1), "ann", is_lead=False)
    with pytest.raises(PostlensError, match="no batch 9"):
        plan_batch_purge(store, 9)
    with pytest.raises(PostlensError, match="No stored post"):
        plan_author_purge(store, "")
    assert len(listed(store, pile="all")) == 4
