"""One post's results, in the order that a clinician needs them."""

from functools import partial

import streamlit as st

from postlens.core.records import MOST_EDGES, Explanation
from postlens.core.text.transcripts import find_turns
from postlens.dashboard.downloads import download_button
from postlens.dashboard.explanation import view
from postlens.dashboard.explanation.export import offline_html, short_note
from postlens.dashboard.explanation.quoting import Post
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.inspecting.readings import read
from postlens.dashboard.inspecting.what_if import show_what_if
from postlens.dashboard.look import split
from postlens.dashboard.resources import get_bundle
from postlens.dashboard.text import label, show_html

_HEAD = "inspect.head"


def show_results(text: str) -> None:
    reading = read(text, "post")
    assessment = reading.assessment
    view.show_statements(text, assessment)
    _show_transcript(text)
    if not assessment.heads:
        view.show_scores(assessment)
        _show_exports(text, reading.explain(next(iter(get_bundle().heads))))
        return

    scores, chosen = split(1, 1, key="answer")
    with chosen:
        head = _choose_head()
        view.show_head_score(assessment, head)
    with scores:
        view.show_scores(assessment, head)
    with chosen:
        with st.spinner("Working out why"):
            explanation = reading.explain(head, MOST_EDGES)
        view.show_summary(text, explanation)
        _show_exports(text, explanation)
    view.show_detail(text, explanation)
    show_what_if(text, explanation)


def _choose_head() -> str:
    heads = get_bundle().heads
    return st.selectbox(
        "Score to explain",
        list(heads),
        format_func=lambda name: heads[name].card.title,
        key=_HEAD,
        persist_state="session",
    )


def _show_transcript(text: str) -> None:
    turns = find_turns(text)
    if turns:
        scored = sum(turn.is_participant for turn in turns)
        title = f"Read as a transcript: {scored:,} of {counted(len(turns), 'turn')} scored"
        with st.expander(label(title)):
            show_html(render("inspect.transcript", Post(text), turns))


def _show_exports(text: str, explanation: Explanation) -> None:
    heads = get_bundle().heads
    with st.container(horizontal=True):
        with st.popover("Copy a note", icon=":material/content_copy:"):
            st.html(render("inspect.copy_button"), unsafe_allow_javascript=True)
            show_html(render("inspect.note", short_note(text, explanation, heads)))
        build = partial(offline_html, text, explanation, heads, view.current_service())
        download_button("Download", build, "postlens-explanation.html", "text/html")
