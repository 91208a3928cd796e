"""The Evidence page: whether the explanations are true, and what the model has learnt."""

import streamlit as st

from postlens.dashboard.evidence import sections
from postlens.dashboard.resources import get_bundle
from postlens.dashboard.text import note

st.title("Evidence", anchor=False)
note("Whether the explanations can be believed, and what the model has learnt.")

bundle = get_bundle()
panels = {
    "Are the explanations true?": sections.show_faithfulness,
    "Do they agree with people?": sections.show_rationales,
    "Words that matter": sections.show_words,
    "Order of tags": sections.show_tag_order,
}
tabs = st.tabs(list(panels), key="evidence.panel", on_change="rerun")
for tab, show in zip(tabs, panels.values(), strict=True):
    if tab.open:
        with tab:
            show(bundle)
