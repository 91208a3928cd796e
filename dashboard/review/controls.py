"""The queue's piles, filters, search and settings."""

from dataclasses import asdict, replace
from typing import Any, get_args

import streamlit as st

from postlens.core.review.decisions import LONGEST_NAME
from postlens.core.review.preferences import Preferences, load_preferences, save_preferences
from postlens.core.review.queue import Order, Pile, View
from postlens.core.review.standing import STATUSES
from postlens.core.review.store import Store
from postlens.core.text.mentions import TAGS
from postlens.dashboard.resources import get_bundle
from postlens.dashboard.review import wording

_PILE = "pile"
_FILTERS = ("head", "tag", "status", "batch")
_SEARCH = "queue.search"  # it may quote a post, so it stays out of the address


def is_arriving() -> bool:
    """Before the controls are drawn: Streamlit forgets a page's widgets when it is left."""
    return _SEARCH not in st.session_state


def choose_pile() -> Pile:
    pile: Pile = st.segmented_control(
        "Pile",
        list(wording.PILES),
        default="to_read",
        required=True,
        format_func=wording.PILES.__getitem__,
        key=_PILE,
        bind="query-params",
        label_visibility="collapsed",
    )
    return pile


def choose_filters(store: Store) -> View:
    search = st.text_input(
        "Search",
        key=_SEARCH,
        placeholder="Search words or an id",
        icon=":material/search:",
        max_chars=200,
        on_change=_widen,
        args=(_SEARCH,),
        label_visibility="collapsed",
        width=230,
    )
    names = wording.batch_names(store)
    with st.popover("Filter", icon=":material/filter_list:"):
        head = _filter("Flagged by", "head", {n: wording.head_title(n) for n in get_bundle().heads})
        tag = _filter("Tag", "tag", {name: name for name in TAGS})
        status = _filter("Status", "status", {name: name for name in STATUSES})
        batch = _filter("Batch", "batch", names)
        order = st.radio(
            "Order",
            get_args(Order),
            format_func=str.capitalize,
            key="order",
            bind="query-params",
            horizontal=True,
        )
    return View(head=head, tag=tag, status=status, batch=batch, search=search.strip(), order=order)


def describe_filters(view: View) -> str:
    parts = [
        view.head and f"flagged by {wording.head_title(view.head)} or with a statement",
        view.tag and f"tag {view.tag}",
        view.status,
        view.batch and f"batch {view.batch}",
        view.search and f"matching “{view.search}”",
        view.order != "priority" and f"{view.order} first",
    ]
    return ", ".join(part for part in parts if part)


def clear_filters() -> None:
    st.session_state.update(dict.fromkeys(_FILTERS) | {_SEARCH: "", "order": "priority"})
    st.session_state[_PILE] = "to_read"


def choose_preferences(store: Store, reviewer: str) -> Preferences:
    saved = load_preferences(store, reviewer)

    def widget(name: str) -> dict[str, Any]:
        key = f"queue.{name}.{reviewer}"

        def save() -> None:
            current = load_preferences(store, reviewer)
            save_preferences(store, reviewer, replace(current, **{name: st.session_state[key]}))

        st.session_state[key] = asdict(saved)[name]
        return {"key": key, "on_change": save}

    with st.popover("Settings", icon=":material/tune:"):
        st.toggle("Blind: hide the scores until I have decided", **widget("blind"))
        st.toggle("Mask method detail until I click it", **widget("mask_methods"))
        st.text_input(
            "Escalate to",
            placeholder="Myself",
            max_chars=LONGEST_NAME,
            help="Who owns the escalations that you raise. Postlens sends them no message.",
            **widget("escalate_to"),
        )
    return saved


def _filter(title: str, key: str, options: dict[Any, str]) -> Any:
    return st.selectbox(
        title,
        list(options),
        index=None,
        format_func=lambda option: options[option],
        placeholder="Any",
        key=key,
        bind="query-params",
        on_change=_widen if key == "status" else None,
        args=(key,),
    )


def _widen(key: str) -> None:
    """Someone who searches, or asks for a status, means decided and unflagged posts too."""
    if st.session_state[key] and st.session_state[_PILE] == "to_read":
        st.session_state[_PILE] = "all"
