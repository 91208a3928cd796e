"""Edit a post, and see both versions side by side."""

import streamlit as st

from postlens.core.records import MOST_EDGES, Explanation
from postlens.core.text.mentions import Span
from postlens.dashboard.explanation.quoting import Post
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.inspecting.readings import read
from postlens.dashboard.look import split
from postlens.dashboard.resources import get_bundle
from postlens.dashboard.text import show_html

EDITED = "inspect.edited"


@st.fragment
def show_what_if(text: str, explanation: Explanation) -> None:
    section = st.expander("What if it were worded differently?", key="what_if", on_change="rerun")
    if section.open:
        with section:
            _compare(text, explanation, _editor(text, explanation))


def _editor(text: str, explanation: Explanation) -> str:
    st.session_state.setdefault(EDITED, text)
    edited = st.text_area("Edited post", key=EDITED, height=120, persist_state="page")
    with st.container(horizontal=True):
        st.button("Compare", type="primary")
        if explanation.check and not explanation.check.against_baseline:
            shortened = without(text, explanation.check.spans)
            st.button("Delete the strongest words", on_click=_set, args=[shortened])
        st.button("Start again", on_click=_set, args=[text])
    return edited


def _compare(text: str, before: Explanation, edited: str) -> None:
    after = before
    if edited != text:
        after = read(edited, "edited").explain(before.head, MOST_EDGES)
    heads = get_bundle().heads
    versions = (("Original", text, before), ("Edited", edited, after))
    for column, (title, words, explanation) in zip(
        split(1, 1, key="what-if"), versions, strict=True
    ):
        with column:
            show_html(render("inspect.version", title, Post(words), explanation, heads))
    if edited != text and after.assessment.heads:
        show_html(render("inspect.changes", before.assessment, after.assessment, heads))


def without(text: str, spans: tuple[Span, ...]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text


def _set(text: str) -> None:
    st.session_state[EDITED] = text
