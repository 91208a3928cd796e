"""Drawing a post's results. Inspect and the review queue share these, in this order:

    show_statements(text, assessment)     always, and first
    show_scores(assessment, chosen)       every head, or why it cannot be assessed
    show_explanation(text, explanation)   the summary, then the four explanations

Explain with `top_k=MOST_EDGES`: the K slider shows a prefix. `masked` spans stay hidden,
wherever they are quoted, until they are clicked.
"""

from collections.abc import Sequence

import streamlit as st

from postlens.core.records import MOST_EDGES, Assessment, Explanation
from postlens.core.service import Service, load_service
from postlens.core.text.mentions import Span
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.explanation.export import DEFAULT_EDGES
from postlens.dashboard.explanation.quoting import Post
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.heads.figures import reliability_figure
from postlens.dashboard.look import show_figure, split
from postlens.dashboard.resources import get_analyzer, get_bundle
from postlens.dashboard.text import note, show_html


def show_statements(text: str, assessment: Assessment, *, masked: Sequence[Span] = ()) -> None:
    show_html(render("answer.statements", Post(text, masked), assessment, current_service()))


def show_scores(assessment: Assessment, chosen: str | None = None) -> None:
    if assessment.heads:
        show_html(render("answer.scores", assessment, get_bundle().heads, chosen))
    else:
        show_html(render("answer.cannot_assess", assessment))


def show_head_score(assessment: Assessment, head: str) -> None:
    """One head's score and caveat, with its levels if it has any."""
    show_html(render("answer.head_score", assessment, get_bundle().head(head).card))


def show_explanation(
    text: str, explanation: Explanation, *, masked: Sequence[Span] = (), key: str = "explanation"
) -> None:
    """Draws nothing for a post that cannot be assessed. `key` keeps two on one page apart."""
    if explanation.assessment.heads:
        show_summary(text, explanation, masked=masked)
        show_detail(text, explanation, masked=masked, key=key)


def show_summary(text: str, explanation: Explanation, *, masked: Sequence[Span] = ()) -> None:
    show_html(render("answer.summary", Post(text, masked), explanation))


def show_detail(
    text: str, explanation: Explanation, *, masked: Sequence[Span] = (), key: str = "explanation"
) -> None:
    panels, aside = split(2, 1, key=f"{key}-detail")
    with panels:
        _show_open_panel(Post(text, masked), explanation, key)
    with aside:
        _show_reliability(explanation, key)


def current_service() -> Service:
    """A mistake in the settings is shown, and must never hide a statement."""
    with shown_errors():
        return load_service()
    return Service()


@st.fragment
def _show_open_panel(post: Post, explanation: Explanation, key: str) -> None:
    panels = {
        "Words": lambda: _show_heatmap("detail.words", post, explanation, key),
        "Sentences": lambda: _show_heatmap("detail.sentences", post, explanation, key),
        "Tags": lambda: show_html(render("detail.tags", post, explanation)),
        "Tag paths": lambda: _show_paths(explanation, key),
        "Knowledge graph": lambda: _show_subgraph(post, explanation, key),
    }
    tabs = st.tabs(list(panels), key=f"{key}.panel", on_change="rerun")
    for tab, show in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab:
                show()


def _show_heatmap(macro: str, post: Post, explanation: Explanation, key: str) -> None:
    attention = st.toggle("Colour by attention instead", key=f"{key}.{macro}", persist_state="page")
    show_html(render(macro, post, explanation, attention))


def _show_paths(explanation: Explanation, key: str) -> None:
    from postlens.dashboard.explanation.tag_graph import path_figure

    steps = [step for path in explanation.paths for step in path.steps]
    if steps:
        tags = [tag.tag for tag in explanation.tags]
        figure = path_figure(steps, tags, get_analyzer().pmi.steps())
        show_figure(figure, "This post's path among the ten tags", f"{key}.paths")
    show_html(render("detail.paths", explanation))


def _show_subgraph(post: Post, explanation: Explanation, key: str) -> None:
    from postlens.dashboard.explanation.knowledge_graph import subgraph_html

    edges = explanation.subgraph
    if not edges:
        show_html(render("detail.no_subgraph"))
        return
    top_k = st.slider(
        "Links to show (K)", 1, MOST_EDGES, DEFAULT_EDGES, key=f"{key}.top_k", persist_state="page"
    )
    page, height = subgraph_html(edges[:top_k], explanation.concepts)
    st.iframe(page, height=height, alt="The subgraph. The table below lists its links.")
    note("Dark concepts are in the post; pale ones are their neighbours. Drag one to move it.")
    show_html(render("detail.subgraph", post, explanation, top_k))


def _show_reliability(explanation: Explanation, key: str) -> None:
    head = get_bundle().head(explanation.head)
    st.subheader("Can this score be believed?", anchor=False)
    figure = reliability_figure(head, explanation.assessment.heads[explanation.head].score)
    figure.update_layout(height=320, title="")
    show_figure(figure, "How often each score came true, with this post marked", f"{key}.trust")
    note(
        f"How often each score came true on {len(head.test.labels):,} posts that the model had "
        f"not seen. Labels came from {head.card.labelled_by}. Your service’s posts may differ."
    )
