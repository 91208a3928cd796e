"""A head's held-out results as Plotly figures."""

import plotly.graph_objects as go

from postlens.core.evaluation.held_out import outcomes
from postlens.core.evaluation.reliability import reliability
from postlens.models.heads import Head


def reliability_figure(head: Head, mark: float | None = None) -> go.Figure:
    """How often each score came true on the test posts. `mark` is one post's score."""
    labels, scores, _ = outcomes(head.test, head.card.positive_from)
    points = reliability(labels, scores)
    x = [point.score for point in points]
    figure = go.Figure(go.Scatter(x=x, y=[point.observed.value for point in points]))
    if mark is not None:
        figure.add_vline(mark, annotation_text="This post")
    return figure
