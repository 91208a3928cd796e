"""The decision keys. Each button is made for one post, so a late key cannot land on the next."""

from pathlib import Path

import streamlit as st

from postlens.core.review.decisions import LONGEST_NOTE, Shown, decide, last_decision, undo
from postlens.core.review.posts import Post, read_post
from postlens.core.review.standing import VERDICTS, Action, Decision
from postlens.core.review.store import Store
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.explanation.wording import score, verdict
from postlens.dashboard.identity import current_user
from postlens.dashboard.review import wording
from postlens.dashboard.review.place import Place
from postlens.dashboard.text import note

_KEYS = Path(__file__).with_name("keys.js").read_text("utf-8")
_BUTTONS: tuple[tuple[Action, str, str], ...] = (
    ("confirm", "Confirm", "Y"),
    ("dismiss", "Dismiss", "D"),
    ("escalate", "Escalate", "E"),
    ("skip", "Skip", "S"),
)


def load_keys() -> None:
    with st.container(key="pl-keys"):
        st.html(f"<script>{_KEYS}</script>", unsafe_allow_javascript=True)


def show_actions(store: Store, place: Place, shown: Shown, escalate_to: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="pl-actions"):
        for action, title, key in _BUTTONS:
            st.button(
                title,
                key=f"queue.{action}.{shown.post_id}",
                shortcut=key,
                on_click=_act,
                args=(store, place, shown, action, escalate_to),
            )
        st.text_input(
            "Note",
            key=_note_key(shown),
            placeholder="Why, or a note (N). Enter saves it",
            max_chars=LONGEST_NOTE,
            autocomplete="off",
            on_change=_act,
            args=(store, place, shown, "note"),
            label_visibility="collapsed",
        )


def show_escalation(store: Store, place: Place, shown: Shown, owner: str) -> None:
    new_owner = f"queue.owner.{shown.post_id}.{owner}"
    with st.container(horizontal=True, vertical_alignment="center", key="pl-escalation"):
        note(f"Escalated to {owner}. It stays open until someone closes it.")
        st.text_input(
            "Hand over to",
            key=new_owner,
            placeholder="Hand over to…",
            on_change=lambda: _act(store, place, shown, "assign", st.session_state[new_owner]),
            label_visibility="collapsed",
            width=200,
        )
        st.button(
            "Close the escalation",
            key=f"queue.close.{shown.post_id}",
            on_click=_act,
            args=(store, place, shown, "close"),
        )


def show_receipt(store: Store, place: Place, is_blind: bool) -> None:
    """The last decision, read back from the store: what it says is what was saved."""
    last = last_decision(store, place.seat.reviewer)
    with st.container(horizontal=True, vertical_alignment="center", key="pl-receipt"):
        if last is None:
            note("Confirm if the post needs attention. Escalate if someone must act on it.")
            return
        post = read_post(store, last.post_id)
        receipt = f"Saved {wording.ago(last.at)}: you {wording.did(last, post.source_id)}."
        note(receipt + (_revealed(post) if is_blind and last.action in VERDICTS else ""))
        st.button(
            "Undo",
            key=f"queue.undo.{last.id}",
            shortcut="U",
            type="tertiary",
            on_click=_undo,
            args=(store, place, last),
        )


def _revealed(post: Post) -> str:
    if not post.assessment or post.head not in post.assessment.heads:
        return ""
    result = post.assessment.heads[post.head]
    return f" {wording.head_title(post.head)}: {score(result.score)}, {verdict(result).lower()}."


def _note_key(shown: Shown) -> str:
    return f"queue.note.{shown.post_id}"


def _act(store: Store, place: Place, shown: Shown, action: Action, owner: str = "") -> None:
    why = st.session_state.get(_note_key(shown), "")
    if (action == "note" and not why.strip()) or (action == "assign" and not owner.strip()):
        return
    with shown_errors():
        decide(store, shown, current_user().name, action, why, owner)
        if action in (*VERDICTS, "close"):
            place.passed.add(shown.post_id)
        if action not in ("note", "assign"):
            place.leave()


def _undo(store: Store, place: Place, decision: Decision) -> None:
    with shown_errors():
        undo(store, current_user().name, decision.id)
        place.go_to(decision.post_id)
