"""The queue's working area: the keys, the post in hand, and what to say when there is none."""

import streamlit as st

from postlens.core.errors import PostlensError
from postlens.core.review.posts import Post, read_post
from postlens.core.review.preferences import Preferences
from postlens.core.review.queue import (
    BLIND_PILES,
    count_posts,
    count_statements,
    hold,
    peek_next,
)
from postlens.core.review.schema import Band
from postlens.core.review.scoring import backlog
from postlens.core.review.store import Store
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.review import actions, card, controls, lists, wording
from postlens.dashboard.review.place import Place
from postlens.dashboard.review.preparing import prepare
from postlens.dashboard.review.session import show_backlog
from postlens.dashboard.text import note, notice


def show_desk(store: Store, place: Place, preferences: Preferences) -> None:
    count = count_posts(store, place.view, place.seat.reviewer)
    is_blind = preferences.blind or place.view.pile in BLIND_PILES
    post = _post_in_hand(store, place)
    # Each part has a container that is always there, so the keys never move or redraw.
    with st.container():
        _show_warnings(store, place, post, count)
    with st.container():
        if post is None:
            _show_nothing(store, place, count, is_blind)
        else:
            _show_in_hand(store, place, post, preferences, is_blind)
    lists.show_pile(store, place, count, is_blind, preferences.mask_methods)


def _post_in_hand(store: Store, place: Place) -> Post | None:
    post_id = place.settle(store)
    try:
        return None if post_id is None else read_post(store, post_id)
    except PostlensError:  # an address that was mistyped, or is from another store
        place.leave()
        return _post_in_hand(store, place)


def _show_warnings(store: Store, place: Place, post: Post | None, count: int) -> None:
    if filters := controls.describe_filters(place.view):
        with st.container(horizontal=True, vertical_alignment="center"):
            note(f"{counted(count, 'post')}: {filters}.")
            st.button("Clear the filters", on_click=controls.clear_filters, type="tertiary")
    inside, outside = count_statements(store, place.view, place.seat.reviewer)
    if outside:
        hidden = counted(outside, "post")
        notice(f"Outside this view, to read now: {hidden} with a statement.", "warning")
    elif inside and post and post.band != Band.STATEMENT:  # skipped, new, or open elsewhere
        notice(f"Still undecided: {counted(inside, 'post')} with a statement.", "warning")
    if backlog(store).total:
        _watch_scoring(store, place)


@st.fragment(run_every=2)
def _watch_scoring(store: Store, place: Place) -> None:
    left = backlog(store)
    has_arrived = place.post_id is None and peek_next(store, place.view, place.seat, place.passed)
    if has_arrived or not left.total:
        st.rerun()
    show_backlog(store, left)


def _show_in_hand(
    store: Store, place: Place, post: Post, preferences: Preferences, is_blind: bool
) -> None:
    view, reviewer = place.view, place.seat.reviewer
    holder = hold(store, post.id, place.seat)
    verdicts_hidden = view.pile == "second_reads"
    blind = is_blind and not post.was_decided_by(reviewer)
    shown = post.shown(view.head, blind=blind, verdicts_hidden=verdicts_hidden)
    history = [line for line in post.history if not verdicts_hidden or line.reviewer == reviewer]

    next_id = peek_next(store, view, place.seat, place.passed | {post.id})
    ahead = [read_post(store, next_id)] if next_id else []
    explaining = prepare(store, ([] if blind else [post]) + ([] if is_blind else ahead), view.head)

    with st.container(key="pl-bar"):
        actions.show_actions(store, place, shown, preferences.escalate_to)
        actions.show_receipt(store, place, is_blind)
    with st.container():
        card.show_heading(post, shown, verdicts_hidden)
        if holder:
            notice(f"{holder} has this post open in another tab. Both decisions will be kept.")
        if post.standing.owner and not verdicts_hidden:
            actions.show_escalation(store, place, shown, post.standing.owner)
    card.show_post(post, shown, history, explaining.get(post.id), preferences.mask_methods)
    lists.show_author(store, place, post, is_blind, preferences.mask_methods)


def _show_nothing(store: Store, place: Place, count: int, is_blind: bool) -> None:
    with st.container(key="pl-bar"):
        actions.show_receipt(store, place, is_blind)
    if count:
        notice("You have reached the end. What is left here is decided, or open in another tab.")
        st.button("Start again from the top", on_click=place.passed.clear)
    elif controls.describe_filters(place.view):
        notice("No post in this pile fits the filters.")
    elif backlog(store).unscored:
        notice("The next post will appear here as soon as it is scored.")
    else:
        notice(wording.NOTHING_LEFT[place.view.pile])
