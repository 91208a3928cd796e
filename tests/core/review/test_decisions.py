from dataclasses import replace

import pytest
import sqlalchemy as sa

from postlens.core import PostlensError
from postlens.core.review.decisions import decide, last_decision, undo
from postlens.core.review.posts import read_post
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.schema import log
from tests.core.review.filling import act, exported, listed, stored_ids


@pytest.fixture(autouse=True)
def one_post(fill):
    fill(a={"stress": 0.8})


def post(store):
    return read_post(store, stored_ids(store)["a"])


def test_a_decision_keeps_what_was_shown_though_the_bundle_has_changed(store, bundle):
    shown = post(store).shown(blind=True)
    stricter = bundle.heads | {"stress": replace(bundle.heads["stress"], threshold=0.9)}
    follow_bundle(store, replace(bundle, heads=stricter))
    decide(store, shown, "ann", "dismiss", "about exams")
    (row,) = exported(store, "decisions")
    expected = {"id": "a", "reviewer": "ann", "decision": "dismiss", "note": "about exams"}
    expected |= {"head": "stress", "score": 0.8, "threshold": 0.5, "queued_for": "flagged"}
    assert row.items() >= (expected | {"bundle_version": bundle.version, "blind": True}).items()
    assert row["at"].endswith("+00:00")


def test_undo_adds_a_record_and_reopens_the_post(store):
    decision = act(store, "a", "confirm")
    assert (listed(store), last_decision(store, "ann")) == ([], decision)
    with pytest.raises(PostlensError, match="not yours"):
        undo(store, "bo", decision.id)
    undo(store, "ann", decision.id)
    assert (listed(store), last_decision(store, "ann")) == (["a"], None)
    assert [(line.action, line.undone) for line in post(store).history] == (
        [("confirm", True), ("undo", False)]
    )
    with pytest.raises(PostlensError, match="already undone"):
        undo(store, "ann", decision.id)


@pytest.mark.parametrize("change", [sa.delete(log), sa.update(log).values(reviewer="bo")])
def test_the_database_refuses_to_rewrite_the_log(store, change):
    act(store, "a", "confirm")
    with pytest.raises(PostlensError, match="append-only"), store.writing() as db:
        db.execute(change)
    assert last_decision(store, "ann").action == "confirm"


def test_a_key_pressed_twice_makes_one_decision(store):
    shown = post(store).shown()
    assert decide(store, shown, "ann", "confirm") == decide(store, shown, "ann", "confirm")
    assert len(post(store).history) == 1


def test_an_escalation_has_an_owner_and_stays_open_until_closed(store):
    assert act(store, "a", "escalate").owner == "ann"
    act(store, "a", "assign", owner="duty nurse")
    act(store, "a", "dismiss", "bo")
    assert (post(store).standing.owner, listed(store, pile="escalations")) == ("duty nurse", ["a"])
    closing = act(store, "a", "close", "cy", note="spoke to them")
    assert (post(store).standing.status, listed(store, pile="escalations")) == ("closed", [])
    with pytest.raises(PostlensError, match="no open escalation"):
        act(store, "a", "close")
    undo(store, "cy", closing.id)
    assert post(store).standing.owner == "duty nurse"


def test_of_two_verdicts_at_once_both_are_kept_and_the_cautious_one_stands(store):
    shown = post(store).shown()
    decide(store, shown, "ann", "confirm")
    decide(store, shown, "bo", "dismiss")
    (row,) = exported(store, "decisions")
    assert (row["status"], row["reviewer"], row["disputed"]) == ("confirmed", "ann", True)
    act(store, "a", "dismiss", "bo")  # now with both in view
    standing = post(store).standing
    assert (standing.status, standing.disputed) == ("dismissed", False)
    assert (standing.first_verdict, standing.second_verdict) == ("confirm", "dismiss")


def test_a_note_decides_nothing(store):
    act(store, "a", "note", note="ask the duty nurse")
    assert (listed(store), post(store).history[0].note) == (["a"], "ask the duty nurse")
    for bad in ({"note": " "}, {"note": "x" * 5001}, {"note": "x", "reviewer": " "}):
        with pytest.raises(PostlensError):
            act(store, "a", "note", **bad)
