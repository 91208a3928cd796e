"""The Inspect page: paste a post, and see it scored and explained."""

import streamlit as st

from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.inspecting import readings
from postlens.dashboard.inspecting.examples import EXAMPLES
from postlens.dashboard.inspecting.results import show_results
from postlens.dashboard.inspecting.what_if import EDITED
from postlens.dashboard.text import notice, show_html

POST = "inspect.post"
EXAMPLE = "inspect.example"


def forget_last_post() -> None:
    readings.forget()
    st.session_state.pop(EDITED, None)


def use_post(text: str) -> None:
    forget_last_post()
    st.session_state[POST] = text
    st.session_state[EXAMPLE] = None


st.title("Inspect a post", anchor=False)
# Not in a form: leaving the box reads it, so results never stand under a different text.
text = st.text_area(
    "Post or transcript",
    key=POST,
    height=100,
    placeholder="Paste a post or a transcript. It is not stored, logged or sent anywhere else.",
    label_visibility="collapsed",
    on_change=forget_last_post,
    persist_state="session",
)
with st.container(horizontal=True, vertical_alignment="center"):
    asked = st.button("Inspect", type="primary")
    st.button("Clear", on_click=use_post, args=[""])
    st.selectbox(
        "Invented example",
        list(EXAMPLES),
        index=None,
        key=EXAMPLE,
        placeholder="Try an invented example",
        label_visibility="collapsed",
        width=260,
        on_change=lambda: use_post(EXAMPLES.get(st.session_state[EXAMPLE], "")),
    )

if text.strip():
    with st.container(key="pl-results"):
        show_results(text)
elif asked:
    notice("There is no text to inspect. Paste a post above, or pick an example.", "warning")
else:
    show_html(render("inspect.welcome"))
