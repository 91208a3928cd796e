"""The ten tags and their order of mention, laid out by networkx and drawn with Plotly."""

from collections.abc import Collection, Sequence
from typing import Any

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from postlens.core.records import PathStep
from postlens.core.text.mentions import TAGS
from postlens.dashboard.explanation.wording import signed
from postlens.dashboard.look import ACCENT, NEUTRAL

_PLACES = nx.circular_layout(TAGS)
_LANE = 0.018  # each direction keeps to its own side


def corpus_figure(steps: Sequence[PathStep]) -> go.Figure:
    """Every step that the training posts support. A thicker arrow has a higher PMI."""
    arrows = [
        _arrow(step, ACCENT, width=1 + 3 * min(step.pmi, 1.5)) for step in steps if step.supported
    ]
    return _figure([*arrows, _nodes(TAGS)], legend=False)


def path_figure(
    path: Sequence[PathStep], tags: Collection[str], corpus: Sequence[PathStep]
) -> go.Figure:
    """One post's steps, over the steps that the training posts support."""
    walked = {(step.source, step.target) for step in path}
    others = [
        step for step in corpus if step.supported and (step.source, step.target) not in walked
    ]
    arrows = [_arrow(step, NEUTRAL, 1, "Other usual orders", opacity=0.35) for step in others]
    for step in path:
        name = "This post, a usual order" if step.supported else "This post, no clear tendency"
        arrows.append(_arrow(step, ACCENT, 3, name, dash="solid" if step.supported else "dot"))
    for first in {arrow["name"]: arrow for arrow in arrows}.values():
        first["showlegend"] = True
    return _figure([*arrows, _nodes(tags)], legend=True)


def _arrow(
    step: PathStep,
    colour: str,
    width: float,
    name: str = "",
    dash: str = "solid",
    opacity: float = 0.9,
) -> dict[str, Any]:
    start, end = _PLACES[step.source], _PLACES[step.target]
    along = (end - start) / np.linalg.norm(end - start)
    side = _LANE * np.array([along[1], -along[0]])
    points = np.array([start + 0.08 * along, (start + end) / 2, end - 0.08 * along]) + side
    return {
        "x": points[:, 0].tolist(),
        "y": points[:, 1].tolist(),
        "name": name,
        "legendgroup": name,
        "showlegend": False,
        "opacity": opacity,
        "mode": "lines+markers",
        "line": {"color": colour, "width": width, "dash": dash},
        "marker": {"symbol": "arrow", "angleref": "previous", "size": [0, 0, 8 + 2 * width]},
        "hoverinfo": "text",
        "hovertext": f"{step.source} → {step.target}: {step.count:,} posts, PMI {signed(step.pmi)}",
    }


def _nodes(present: Collection[str]) -> dict[str, Any]:
    x, y = np.array([_PLACES[tag] for tag in TAGS]).T
    return {
        "x": x.tolist(),
        "y": y.tolist(),
        "mode": "markers+text",
        "text": [f"<b>{tag}</b>" if tag in present else tag for tag in TAGS],
        "textposition": [_outward(*_PLACES[tag]) for tag in TAGS],
        "textfont": {"size": 14},
        "marker": {
            "size": [20 if tag in present else 10 for tag in TAGS],
            "color": [ACCENT if tag in present else NEUTRAL for tag in TAGS],
            "opacity": 1,
            "line": {"width": 0},
        },
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _outward(x: float, y: float) -> str:
    if abs(y) > 0.9:
        return "top center" if y > 0 else "bottom center"
    return "middle right" if x > 0 else "middle left"


def _figure(traces: list[dict[str, Any]], legend: bool) -> go.Figure:
    hidden = {"visible": False, "fixedrange": True}
    layout = {
        "height": 420,
        "margin": {"l": 40, "r": 40, "t": 10, "b": 10},
        "xaxis": hidden | {"range": [-1.35, 1.35]},
        "yaxis": hidden | {"range": [-1.15, 1.15]},
        "showlegend": legend,
        "legend": {"orientation": "h", "y": 0, "itemclick": False, "itemdoubleclick": False},
    }
    return go.Figure(traces, layout)
