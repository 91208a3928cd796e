"""Charts about a head, on a page."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from postlens.core.report.figures import Chart, reliability_chart
from postlens.dashboard.look import RAISES, show_figure
from postlens.dashboard.text import note, show_html
from postlens.models.heads import Head


def reliability_figure(head: Head, mark: float | None = None) -> go.Figure:
    """How often each score came true on the test posts. `mark` is one post's score."""
    figure = reliability_chart(head).figure
    if mark is not None:
        figure.add_vline(
            mark,
            line={"color": RAISES, "width": 2},
            annotation_text="This post",
            annotation_position="top",
        )
    return figure


def show_charts(charts: Sequence[Chart], key: str) -> None:
    """Side by side. `key` tells apart the same chart in two places on a page."""
    for column, chart in zip(st.columns(len(charts), gap="medium"), charts, strict=True):
        with column:
            show_html(Markup("<strong>{}</strong>").format(chart.title))
            show_figure(chart.figure, f"{chart.title}. {chart.caption}", f"{key}.{chart.title}")
            note(chart.caption)
