"""The Queue page: one post at a time, the most urgent first."""

from dataclasses import replace

import streamlit as st

from postlens.core.review.batches import list_batches
from postlens.core.review.queue import tally
from postlens.dashboard.identity import current_user
from postlens.dashboard.review import actions, controls
from postlens.dashboard.review.desk import show_desk
from postlens.dashboard.review.place import find_place
from postlens.dashboard.review.session import PAGES, begin_page, offer_example
from postlens.dashboard.text import note, notice

store = begin_page()
reviewer = current_user().name
counts = tally(store)

if not counts.stored and not counts.escalations:
    st.title("Queue", anchor=False)
    note("No posts are stored yet. Once imported, they come up here one at a time.")
    with st.container(horizontal=True):
        if st.button("Import a file", type="primary"):
            st.switch_page(PAGES / "import_posts.py")
        offer_example(store)
    st.stop()

is_arriving = controls.is_arriving()
with st.container(key="pl-desk"):
    with st.container(horizontal=True, vertical_alignment="center", key="pl-top"):
        st.title("Queue", anchor=False)
        filters = controls.choose_filters(store)
        preferences = controls.choose_preferences(store, reviewer)
    with st.container(gap="xsmall"):
        view = replace(filters, pile=controls.choose_pile())
        note(f"{counts} You are {reviewer}.")
        for batch in list_batches(store):
            if batch.warning:
                notice(batch.warning, "warning")
    show_desk(store, find_place(store, view, reviewer, is_arriving), preferences)
actions.load_keys()
