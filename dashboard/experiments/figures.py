"""Stored results as Plotly figures. Lines differ in dash and marker as well as in colour."""

from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

import plotly.graph_objects as go

from postlens.core.experiments.continual.names import METHOD_TITLES, METRIC_TITLES
from postlens.core.experiments.results import Table
from postlens.dashboard.look import LOWERS, NEUTRAL, RAISES, SERIES

Details = Mapping[str, Any]  # of the continual experiment

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "solid", "longdashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "cross", "triangle-down")
_LEVEL_COLOURS = (NEUTRAL, LOWERS, RAISES, SERIES[-1])
_WASH, _INK = [[0, "#f1f7f8"], [1, "#6db8c4"]], "#10282e"  # the same in both themes


def progress_figure(details: Details) -> go.Figure:
    lines = {method: found["progress"] for method, found in details["methods"].items()}
    return _by_method(_numbered(details["tasks"]), lines, "Once this task was learnt", "Mean AUROC")


def tasks_figure(details: Details, metric: str) -> go.Figure:
    lines = {
        method: [found["tasks"][task][metric] for task in details["tasks"]]
        for method, found in details["methods"].items()
    }
    return _by_method(_numbered(details["tasks"]), lines, "Task", METRIC_TITLES[metric])


def roc_figure(details: Details, task: str) -> go.Figure:
    lines = {method: found["roc"][task] for method, found in details["methods"].items()}
    figure = _by_method(details["false_alarms"], lines, "Other posts flagged", "Cases found")
    figure.update_traces(mode="lines")
    figure.add_shape(x0=0, y0=0, x1=1, y1=1, type="line", line={"color": NEUTRAL, "width": 1})
    share = {"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25}
    return figure.update_layout(xaxis=share, yaxis=share)


def matrix_figure(details: Details, method: str) -> go.Figure:
    found, tasks = details["methods"][method], _numbered(details["tasks"])
    cells = [
        [f"({value:.2f})" if task > stage else f"{value:.2f}" for task, value in enumerate(row)]
        for stage, row in enumerate(found["matrix"])
    ]
    heat = go.Heatmap(
        x=tasks,
        y=tasks,
        z=found["matrix"],
        zmin=0.5,
        zmax=1,
        text=cells,
        texttemplate="%{text}",
        textfont={"color": _INK},
        customdata=found["matrix_spread"],
        hovertemplate="%{z:.3f} ± %{customdata:.3f}<extra></extra>",
        colorscale=_WASH,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    figure = go.Figure(heat, _layout("Measured on", "Once this task was learnt"))
    return figure.update_yaxes(autorange="reversed", showgrid=False)


def map_figure(points: Mapping[str, Sequence[float]], levels: Sequence[str]) -> go.Figure:
    figure = go.Figure(layout=_layout("", ""))
    for level, name in enumerate(levels):
        rows = [row for row, found in enumerate(points["level"]) if found == level]
        figure.add_scatter(
            x=[points["x"][row] for row in rows],
            y=[points["y"][row] for row in rows],
            name=name,
            mode="markers",
            marker={"color": _LEVEL_COLOURS[level], "symbol": _SYMBOLS[level], "opacity": 0.8},
            hoverinfo="name",
        )
    return figure.update_xaxes(visible=False).update_yaxes(visible=False)


def sweep_figure(table: Table) -> go.Figure:
    figure = go.Figure(layout=_layout(table.title, "Validation AUROC"))
    columns = [column for column in next(iter(table.rows.values())) if column.endswith("AUROC")]
    for index, column in enumerate(columns):
        by_value = [figures[column] for figures in table.rows.values()]
        figure.add_scatter(
            x=list(table.rows),
            y=list(map(fmean, by_value)),
            error_y={"array": list(map(stdev, by_value))},
            name=column.removesuffix(" AUROC"),
            line={"dash": _DASHES[index]},
            marker={"symbol": _SYMBOLS[index], "size": 8},
        )
    return figure.update_layout(height=260).update_xaxes(type="category")


def _by_method(
    x: Sequence[Any], lines: Mapping[str, Sequence[float]], x_title: str, y_title: str
) -> go.Figure:
    figure = go.Figure(layout=_layout(x_title, y_title))
    for index, (method, y) in enumerate(lines.items()):
        figure.add_scatter(
            x=x,
            y=y,
            name=METHOD_TITLES[method],
            line={"dash": _DASHES[index], "width": 3.5 if index == 0 else 1.8},
            marker={"symbol": _SYMBOLS[index], "size": 8},
            hovertemplate="%{y:.3f}",
        )
    return figure


def _numbered(tasks: Sequence[str]) -> list[str]:
    return [f"{number} {task}" for number, task in enumerate(tasks, 1)]


def _layout(x_title: str, y_title: str) -> dict[str, Any]:
    return {
        "height": 400,
        "margin": {"l": 0, "r": 10, "t": 10, "b": 0},
        "xaxis": {"title": x_title, "fixedrange": True},
        "yaxis": {"title": y_title, "fixedrange": True},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
    }
