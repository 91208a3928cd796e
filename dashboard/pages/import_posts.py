"""The Import page: a file's posts go into the queue, and every row is accounted for."""

import streamlit as st

from postlens.core.review.batches import list_batches
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.review.batches import show_batches, show_purge
from postlens.dashboard.review.importing import show_importer
from postlens.dashboard.review.session import begin_page, offer_example
from postlens.dashboard.text import note

store = begin_page()
st.title("Import", anchor=False)
note("Add posts to the review queue. They are stored until a lead purges them.")

with st.container(), shown_errors():
    show_importer(store)
if list_batches(store):
    show_batches(store)
    with st.expander("Purge a batch or an author"), shown_errors():
        show_purge(store)
else:
    offer_example(store)
