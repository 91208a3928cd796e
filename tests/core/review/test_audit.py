from dataclasses import astuple

import pytest

from postlens.core import PostlensError
from postlens.core.review import audit
from postlens.core.review.causes import save_cause
from postlens.core.review.decisions import undo
from postlens.core.review.summaries import Agreement, agreement, review_summary
from tests.core.review.filling import act, listed, stored_ids


def test_kappa_matches_a_table_worked_by_hand(store, fill):
    # Agreement is 7/10 and chance is 0.5 × 0.6 + 0.5 × 0.4, so kappa is (0.7 − 0.5) / 0.5.
    pairs = [("confirm", "escalate")] * 4 + [("confirm", "dismiss")]
    pairs += [("dismiss", "confirm")] * 2 + [("dismiss", "dismiss")] * 3
    fill(**{f"p{n}": {"stress": 0.9} for n in range(11)})
    for n, (first, second) in enumerate(pairs):
        act(store, f"p{n}", first)
        act(store, f"p{n}", second, "bo", second_read=True)
        if n == 0:
            assert agreement(store) == Agreement(1, 1, None)
    act(store, "p10", "confirm")
    act(store, "p10", "dismiss", "bo")  # having seen the first verdict, so it is no second read
    act(store, "p4", "confirm", "lead")  # settling a disagreement does not erase it
    assert agreement(store) == Agreement(10, 7, pytest.approx(0.4))
    found = [(row.source_id, row.is_open) for row in audit.disagreements(store)]
    assert found == [("p5", True), ("p6", True), ("p4", False)]


def test_precision_and_overrides(store, fill, bundle):
    fill(
        right={"stress": 0.9, "burden": 0.9},
        wrong={"stress": 0.9},
        unread={"stress": 0.9},
        stated={"statement": "own"},
        missed={},
    )
    for name, action in {"right": "confirm", "wrong": "dismiss", "stated": "escalate"}.items():
        act(store, name, action)
    act(store, "missed", "confirm", "bo")
    undo(store, "cy", act(store, "unread", "dismiss", "cy").id)
    statements, suicide, stress, burden = audit.precision_by_head(store)
    assert astuple(statements) == (audit.STATEMENTS, 1, 1, 1)
    assert astuple(stress) == (bundle.heads["stress"].card.title, 3, 2, 1)
    assert (stress.estimate.value, burden.estimate.value, suicide.estimate) == (0.5, 1, None)
    assert astuple(review_summary(store)) == (2, 4, (0, 0, None), 3, 1, 1, 1, 1)


def test_false_alarms_are_grouped_by_phrase(store, fill):
    joke = {"statement": "own", "at": (0, 10)}
    fill(
        a=joke | {"text": "Killing me, this commute"},
        b=joke | {"text": "KILLING ME with these puns"},
        real=joke | {"text": "Killing me is all I think of"},
        c={"stress": 0.9},
    )
    for name in "abc":
        act(store, name, "dismiss")
    act(store, "real", "confirm")
    save_cause(store, stored_ids(store)["c"], "stress", "deadline")
    found = [(alarm.phrase, alarm.source_ids) for alarm in audit.false_alarms(store)]
    assert found == [("killing me", ("a", "b")), ("deadline", ("c",))]


def test_a_sample_of_unflagged_posts_estimates_the_misses(store, fill):
    fill(flagged={"stress": 0.9}, short={"cannot_assess": "Too short."})
    fill(**{f"p{n}": {} for n in range(110)})
    assert audit.draw_sample(store, "lead", 10) == 10
    drawn = listed(store, pile="sample")
    assert len(drawn) == 10 and all(name.startswith("p") for name in drawn)
    assert audit.list_samples(store)[0].misses is None
    for place, name in enumerate(drawn):
        act(store, name, "confirm" if place < 2 else "dismiss")
    (sample,) = audit.list_samples(store)
    # Wilson's interval for 2 of 10, and that rate among the other 100.
    assert astuple(sample.rate) == pytest.approx((0.2, 0.0567, 0.5098), abs=1e-4)
    assert astuple(sample.misses) == pytest.approx((22, 7.67, 52.98), abs=0.01)
    assert audit.draw_sample(store, "lead", 500) == 100
    with pytest.raises(PostlensError, match="none to sample"):
        audit.draw_sample(store, "lead", 5, batch_id=1)
