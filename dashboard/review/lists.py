"""Lists to pick a post from: the pile in view, and an author's posts over time."""

import math

import streamlit as st

from postlens.core.review.posts import MOST_BY_AUTHOR, Line, Post, posts_by_author
from postlens.core.review.queue import BLIND_PILES, list_posts
from postlens.core.review.store import Store
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.look import show_figure
from postlens.dashboard.review import wording
from postlens.dashboard.review.place import Place
from postlens.dashboard.text import note

PAGE_LENGTH = 100


def show_pile(store: Store, place: Place, count: int, blind: bool, mask: bool) -> None:
    title = f"{wording.PILES[place.view.pile]}: list of {counted(count, 'post')}"
    panel = st.expander(title, key="queue.list", on_change="rerun")
    if not panel.open or not count:
        return
    with panel:
        pages = math.ceil(count / PAGE_LENGTH)
        page = st.number_input(f"Page, of {pages:,}", 1, pages, width=160) if pages > 1 else 1
        start = (page - 1) * PAGE_LENGTH
        lines = list_posts(store, place.view, place.seat.reviewer, PAGE_LENGTH, start)
        _show_lines(lines, place, blind, mask, "pile")


def show_author(store: Store, place: Place, post: Post, blind: bool, mask: bool) -> None:
    head = post.shown(place.view.head).head
    lines = posts_by_author(store, post.author, head) if post.author else []
    if len(lines) < 2:
        return
    at_least = "At least " if len(lines) == MOST_BY_AUTHOR else ""
    title = f"{at_least}{counted(len(lines) - 1, 'other post')} by this author"
    panel = st.expander(title, key="queue.author", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if not blind:
            _show_timeline(lines, post.id, wording.head_title(head))
        _show_lines(lines, place, blind, mask, "author")


def _show_timeline(lines: list[Line], current: int, title: str) -> None:
    from plotly.graph_objects import Figure, Scatter

    points = [line for line in lines if line.posted_at and line.score is not None]
    if len(points) < 2:
        return
    sizes = [16 if line.id == current else 8 for line in points]
    times, scores = [line.posted_at for line in points], [line.score for line in points]
    figure = Figure(Scatter(x=times, y=scores, mode="markers", marker={"size": sizes}))
    figure.update_layout(height=200, margin={"t": 10, "b": 10}, yaxis={"range": [-0.08, 1.08]})
    note(f"{title}, for each post. The large dot is this one. Scores describe texts, not people.")
    show_figure(figure, "The score of each of this author’s posts, by date", "queue.timeline")


def _show_lines(lines: list[Line], place: Place, blind: bool, mask: bool, name: str) -> None:
    table: dict[str, list[object]] = {
        "Id": [line.source_id for line in lines],
        "Posted (UTC)": [line.posted_at and f"{line.posted_at:%Y-%m-%d %H:%M}" for line in lines],
    }
    if not blind:
        table["Queued for"] = [wording.queued_for(line.band, line.head) for line in lines]
        table["Score"] = [line.score for line in lines]
    if place.view.pile not in BLIND_PILES:
        table["Status"] = [
            f"escalated to {line.owner}" if line.owner else line.status for line in lines
        ]
    table["Post"] = [
        wording.PURGED if line.opening is None else wording.shortened(line.opening, mask)
        for line in lines
    ]

    # The callback holds the ids as they were drawn, so no later sorting or change can shift a row.
    ids = [line.id for line in lines]
    key = f"queue.{name}.{hash((place.post_id, *ids))}"

    def open_selected() -> None:
        for row, _column in st.session_state[key].selection.cells:
            place.go_to(ids[row])

    note("Click a post to open it.")
    st.dataframe(
        table,
        key=key,
        on_select=open_selected,
        selection_mode="single-cell",
        hide_index=True,
        placeholder="",
        column_config={"Score": st.column_config.NumberColumn(format="%.2f")},
    )
