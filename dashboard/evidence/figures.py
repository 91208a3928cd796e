"""The report of `postlens evidence` as Plotly figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from postlens.dashboard.look import ACCENT, NEUTRAL


def falls_figure(methods: Sequence[Mapping[str, Any]], measure: str) -> go.Figure:
    """Each method's fall in log-odds, for each share of the words."""
    shares = list(methods[0][measure])
    bars = [
        go.Bar(
            y=[method["method"] for method in methods],
            x=[method[measure][share] for method in methods],
            name=f"Top {share}% of words",
            orientation="h",
            marker={"color": NEUTRAL if index else ACCENT, "pattern_shape": "/" if index else ""},
            texttemplate="%{x:.2f}",
            textposition="outside",
            cliponaxis=False,
            hoverinfo="skip",
        )
        for index, share in enumerate(shares)
    ]
    layout = {
        "height": 130 + 56 * len(methods),
        "margin": {"l": 0, "r": 40, "t": 30, "b": 0},
        "xaxis": {"title": "Fall in log-odds", "fixedrange": True},
        "yaxis": {"autorange": "reversed", "fixedrange": True, "ticksuffix": " "},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
    }
    return go.Figure(bars, layout)
