"""Charts about a head, on a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st
from markupsafe import Markup

from postlens.dashboard.look import RAISES, show_figure
from postlens.dashboard.text import note, show_html
from postlens.models.heads import Head

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from postlens.core.report.figures import Chart


def reliability_figure(head: Head, mark: float | None = None) -> "Figure":
    """How often each score came true on the test posts. `mark` is one post's score."""
    # It brings scikit-learn, which Inspect's first paint must not wait for.
    from postlens.core.report.figures import reliability_chart

    figure = reliability_chart(head).figure
    if mark is not None:
        figure.add_vline(
            mark,
            line={"color": RAISES, "width": 2},
            annotation_text="This post",
            annotation_position="top",
        )
    return figure


def show_charts(charts: Sequence["Chart"], key: str) -> None:
    """Side by side. `key` tells apart the same chart in two places on a page."""
    for column, chart in zip(st.columns(len(charts), gap="medium"), charts, strict=True):
        with column:
            show_html(Markup("<strong>{}</strong>").format(chart.title))
            show_figure(chart.figure, f"{chart.title}. {chart.caption}", f"{key}.{chart.title}")
            note(chart.caption)
