"""Where this tab is in the queue. It always names a post by id, never by its position."""

import threading
import uuid
from dataclasses import dataclass, field, replace
from functools import cache

import streamlit as st

from postlens.core.review.queue import Seat, View, release, take_next
from postlens.core.review.store import Store

_PLACE = "queue.place"
_TAB = "queue.tab"
_CHOSEN = "post"  # in the address, so that a refresh keeps a post that was picked from a list


@dataclass
class Place:
    view: View
    seat: Seat
    post_id: int | None = None
    passed: set[int] = field(default_factory=set)  # decided here; some piles still list them

    def settle(self, store: Store) -> int | None:
        """The post to show. It changes only when the reviewer acts, never under their eyes."""
        chosen = st.query_params.get(_CHOSEN, "")
        if chosen.isdecimal() and len(chosen) < 10:
            self.post_id = int(chosen)
        elif self.post_id is None:
            self.post_id = take_next(store, self.view, self.seat, self.passed)
        return self.post_id

    def go_to(self, post_id: int) -> None:
        self.passed.discard(post_id)
        st.query_params[_CHOSEN] = str(post_id)

    def leave(self) -> None:
        self.post_id = None
        st.query_params.pop(_CHOSEN, None)


def find_place(store: Store, view: View, reviewer: str, is_arriving: bool) -> Place:
    """On arriving, or with other filters, the reviewer starts from the top."""
    _forget_earlier_tabs(store)
    seat = Seat(reviewer, st.session_state.setdefault(_TAB, uuid.uuid4().hex))
    _release_on_closing(store, seat.tab)
    place: Place | None = st.session_state.get(_PLACE)
    if place is None or is_arriving:
        place = Place(view, seat)
    elif (place.view, place.seat) != (view, seat):
        if replace(place.view, order=view.order) != view:  # sorting keeps a post that was picked
            place.leave()
        place = Place(view, seat)
    st.session_state[_PLACE] = place
    return place


@cache
def _forget_earlier_tabs(store: Store) -> None:
    """A server that was killed released nothing. Any tab still open claims its post again."""
    release(store, None)


@st.cache_resource(scope="session", show_spinner=False, on_release=threading.Thread.start)
def _release_on_closing(_store: Store, tab: str) -> threading.Thread:
    """Streamlit starts this when the tab disconnects. A thread, so the server never waits on it."""
    return threading.Thread(target=release, args=(_store, tab), daemon=True)
