"""The Audit page: how good the flags are, whether reviewers agree, the log and the exports."""

import streamlit as st

from postlens.core.review.queue import tally
from postlens.dashboard.review import auditing
from postlens.dashboard.review.exporting import show_exports
from postlens.dashboard.review.session import begin_page
from postlens.dashboard.text import note

store = begin_page()
st.title("Audit", anchor=False)
note(str(tally(store)))

panels = {
    "Precision": auditing.show_precision,
    "False alarms": auditing.show_false_alarms,
    "Misses": auditing.show_misses,
    "Agreement": auditing.show_agreement,
    "Log": auditing.show_log,
    "Export": show_exports,
}
tabs = st.tabs(list(panels), key="audit.panel", on_change="rerun")
for tab, show in zip(tabs, panels.values(), strict=True):
    if tab.open:
        with tab:
            show(store)
