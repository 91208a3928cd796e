from datetime import timedelta

import pytest

from postlens.core.review import queue
from postlens.core.review.decisions import undo
from postlens.core.review.posts import posts_by_author, read_post
from postlens.core.review.preferences import Preferences, load_preferences, save_preferences
from postlens.core.review.queue import (
    Seat,
    View,
    count_statements,
    hold,
    peek_next,
    release,
    take_next,
)
from postlens.core.review.store import now
from tests.core.review.filling import act, listed, stored_ids


@pytest.fixture
def mixed(fill):
    fill(
        bland={"author": "kim", "date": "2026-01-09", "text": "A CAFÉ that can’t open, 100% shut"},
        short={"cannot_assess": "Too short."},
        newer={"stress": 0.8, "date": "2026-01-05", "author": "kim"},
        older={"stress": 0.8, "date": "2026-01-02", "author": "kim", "tags": ["sleep"]},
        stressed={"stress": 0.99},
        suicide={"suicide": 0.6, "stress": 0.7},
        denied={"statement": "denied"},
        own={"statement": "own", "suicide": 0.2, "stress": 0.95},
        unclear={"statement": "unclear", "suicide": 0.9},
        unscored={"statement": "own", "cannot_assess": "Too short."},
    )


def seat(reviewer, tab=""):
    return Seat(reviewer, reviewer + tab)


def take(store, reviewer, tab=""):
    post_id = take_next(store, View(), seat(reviewer, tab))
    return post_id and read_post(store, post_id).source_id


def later(monkeypatch, **span):
    monkeypatch.setattr(queue, "now", lambda: now() + timedelta(**span))


def test_statements_come_first_then_scores_then_age(store, mixed):
    statements, flagged = ["unscored", "unclear", "own"], ["suicide", "stressed", "older", "newer"]
    assert listed(store) == [*statements, *flagged, "short"]
    assert listed(store, pile="all")[-2:] == ["bland", "denied"]
    assert listed(store, pile="cannot_assess") == ["unscored", "short"]
    assert listed(store, order="oldest")[:2] == ["older", "newer"]


def test_a_head_orders_the_queue_and_hides_no_statement(store, mixed):
    assert listed(store, head="stress") == (
        ["unscored", "own", "unclear", "stressed", "older", "newer", "suicide"]
    )
    assert listed(store, head="burden") == ["unscored", "own", "unclear"]


def test_filters_and_search(store, mixed, fill):
    act(store, "newer", "dismiss")
    second = fill(extra={"stress": 0.6})
    assert listed(store, tag="sleep") == ["older"]
    assert count_statements(store, View(tag="sleep"), "ann") == (0, 3)
    assert listed(store, pile="all", status="dismissed") == ["newer"]
    assert listed(store, batch=second) == ["extra"]
    for words in ("café that can't", "100%", "bland", "%"):
        assert listed(store, pile="all", search=words) == ["bland"]
    assert listed(store, pile="all", search="_' OR 1=1 --\x00") == []


def test_an_authors_posts_over_time(store, mixed):
    author = read_post(store, stored_ids(store)["bland"]).author
    lines = posts_by_author(store, author, "stress")
    assert [(line.source_id, line.score) for line in lines] == (
        [("older", 0.8), ("newer", 0.8), ("bland", 0.1)]
    )


def test_two_reviewers_get_different_posts_until_one_walks_away(store, mixed, monkeypatch):
    assert [take(store, name) for name in ("ann", "bo", "ann")] == (
        ["unscored", "unclear", "unscored"]
    )
    assert hold(store, stored_ids(store)["unscored"], seat("bo")) == "ann"
    later(monkeypatch, minutes=16)
    assert take(store, "bo") == "unscored"


def test_two_tabs_under_one_name_get_different_posts_until_one_closes(store, mixed):
    assert (take(store, "ann"), take(store, "ann", "2")) == ("unscored", "unclear")
    release(store, seat("ann").tab)
    assert (take(store, "bo"), take(store, "cy")) == ("unscored", "own")


def test_peeking_names_the_next_post_and_claims_nothing(store, mixed):
    current = take_next(store, View(), seat("ann"))
    assert peek_next(store, View(), seat("ann"), {current}) == stored_ids(store)["unclear"]
    assert take(store, "bo") == "unclear"


def test_a_skipped_post_goes_to_the_back_for_that_reviewer_for_an_hour(store, fill, monkeypatch):
    fill(a={"stress": 0.9}, b={"stress": 0.8})
    act(store, "a", "skip")
    assert take(store, "ann") == "b"
    assert peek_next(store, View(), seat("bo"), ()) == stored_ids(store)["a"]
    act(store, "b", "skip")
    assert take(store, "ann") == "a"
    again = act(store, "a", "skip")
    assert take(store, "ann") == "b"
    undo(store, "ann", again.id)
    assert take(store, "ann") == "a"
    act(store, "a", "skip")
    later(monkeypatch, minutes=61)
    assert take(store, "ann") == "a"


def test_second_reads_go_to_someone_else_once(store, mixed):
    act(store, "own", "confirm")
    assert listed(store, "ann", pile="second_reads") == []
    assert listed(store, "bo", pile="second_reads") == ["own"]
    act(store, "own", "dismiss", "bo", second_read=True)
    assert listed(store, "cy", pile="second_reads") == []
    assert listed(store, pile="disagreements") == ["own"]


def test_preferences_are_kept_for_each_reviewer(store):
    save_preferences(store, "ann", Preferences(blind=True))
    assert load_preferences(store, "ann").blind
    assert load_preferences(store, "bo") == Preferences(blind=False, mask_methods=True)
