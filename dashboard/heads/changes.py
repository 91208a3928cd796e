"""Saving and undoing changes to heads. Only a lead may."""

from collections.abc import Callable

import streamlit as st

from postlens.core.heads import versions
from postlens.core.report import tables
from postlens.dashboard.identity import current_user, require_lead
from postlens.dashboard.resources import pinned_bundle
from postlens.dashboard.text import note, notice, show_table

CHOSEN_HEAD = "heads.name"

_SAVED = "heads.saved"


def why_locked() -> str | None:
    if pinned_bundle():
        return "This dashboard serves one fixed bundle. Start it without --bundle to change heads."
    return None if current_user().is_lead else "Only a lead can change heads and thresholds."


def change_button(title: str, change: Callable[[str], versions.Change]) -> None:
    """`change` is given the lead's name."""
    locked = why_locked()
    if st.button(title, type="primary", disabled=bool(locked)) and not locked:
        saved = change(require_lead().name)
        st.session_state[_SAVED] = f"Version {saved.number} is in use. {saved.summary}"
        st.rerun()
    if locked:
        note(locked)


def approve_button(title: str, proposal: versions.Proposal) -> None:
    change_button(title, lambda who: versions.approve(proposal, who))


def show_saved() -> None:
    """Confirm the last change, once."""
    with st.container():  # always there, so that what follows keeps its place and its state
        if _SAVED in st.session_state:
            notice(st.session_state.pop(_SAVED), "success")


def show_history() -> None:
    history = versions.history()
    if not history:
        note("Nothing has been changed. Each saved threshold, recalibration and head shows here.")
        return
    show_table(*tables.changes(history))
    version = st.selectbox(
        "Version to return to",
        range(len(history) - 1, -1, -1),
        format_func=lambda number: f"Version {number}" if number else "Version 0, as shipped",
        width=320,
    )
    note("This undoes every later change, to every head. You can return to those too.")
    change_button("Roll back", lambda who: versions.roll_back(who, version))
