"""Where this tab is in the queue. It always names a post by id, never by its position."""

from dataclasses import dataclass, field, replace

import streamlit as st

from postlens.core.review.queue import View, take_next
from postlens.core.review.store import Store

_PLACE = "queue.place"
_CHOSEN = "post"  # in the address, so that a refresh keeps a post that was picked from a list


@dataclass
class Place:
    view: View
    reviewer: str
    post_id: int | None = None
    passed: set[int] = field(default_factory=set)  # decided here; some piles still list them

    def settle(self, store: Store) -> int | None:
        """The post to show. It changes only when the reviewer acts, never under their eyes."""
        chosen = st.query_params.get(_CHOSEN, "")
        if chosen.isdecimal() and len(chosen) < 10:
            self.post_id = int(chosen)
        elif self.post_id is None:
            self.post_id = take_next(store, self.view, self.reviewer, self.passed)
        return self.post_id

    def go_to(self, post_id: int) -> None:
        self.passed.discard(post_id)
        st.query_params[_CHOSEN] = str(post_id)

    def leave(self) -> None:
        self.post_id = None
        st.query_params.pop(_CHOSEN, None)


def find_place(view: View, reviewer: str, is_arriving: bool) -> Place:
    """On arriving, or with other filters, the reviewer starts from the top."""
    place: Place | None = st.session_state.get(_PLACE)
    if place is None or is_arriving:
        place = Place(view, reviewer)
    elif (place.view, place.reviewer) != (view, reviewer):
        if replace(place.view, order=view.order) != view:  # sorting keeps a post that was picked
            place.leave()
        place = Place(view, reviewer)
    st.session_state[_PLACE] = place
    return place
