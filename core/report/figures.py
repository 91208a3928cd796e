"""A head's test results as Plotly figures. Lines take their colours from whoever shows them."""

from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from sklearn.metrics import precision_recall_curve, roc_curve

from postlens.core.evaluation.calibration import at_prevalence
from postlens.core.evaluation.decision_curve import decision_curve
from postlens.core.evaluation.held_out import named_levels, outcomes
from postlens.core.evaluation.metrics import confusion
from postlens.core.evaluation.reliability import reliability
from postlens.core.evaluation.workload import PER_POSTS
from postlens.models.heads import Head

_GUIDE = {"color": "#84939b", "dash": "dot", "width": 1.5}
_WASH = "rgba(43, 138, 153, {})"
_DASHES = ("solid", "dash", "dashdot", "longdash")
_SHARE = {"range": [-0.02, 1.02], "tickformat": ".0%", "dtick": 0.25}


class Chart(NamedTuple):
    title: str
    caption: str  # how to read it
    figure: go.Figure


def accuracy_charts(head: Head) -> list[Chart]:
    labels, scores, baseline = outcomes(head.test, head.card.positive_from)
    lines = {"This head": (labels, scores), "Word counts": (labels, baseline)}
    roc, precision_recall = _roc(lines), _precision_recall(lines)
    precision_recall.add_hline(labels.mean(), line=_GUIDE)
    flagged = scores >= head.threshold
    matrix = confusion(labels, flagged, 2)
    false_alarms, found = matrix[:, 1] / matrix.sum(1)
    roc.add_scatter(
        x=[false_alarms],
        y=[found],
        name="Threshold",
        mode="markers",
        marker={"size": 11, "symbol": "diamond"},
        showlegend=False,
        cliponaxis=False,
    )
    return [
        Chart(
            "Cases found against false alarms",
            "The ROC curve. Top left is best, the dotted line is chance, and ◆ is the threshold.",
            roc,
        ),
        Chart(
            "How many flags are right",
            "The precision-recall curve. Higher is better. The dotted line is flagging at random.",
            precision_recall,
        ),
        Chart(
            "Right and wrong at the threshold",
            "The confusion matrix: test posts, shaded by their share of the row.",
            _matrix(matrix, ("Other", "Case"), ("Not flagged", "Flagged")),
        ),
    ]


def level_charts(head: Head) -> list[Chart]:
    test, levels = head.test, head.card.levels
    lines = {
        level: (test.labels == index, test.probabilities[:, index])
        for index, level in enumerate(levels)
        if index in test.labels
    }
    named = named_levels(test.probabilities, head.level_shift)
    return [
        Chart("Each level against the rest", "ROC curves. The dotted line is chance.", _roc(lines)),
        Chart(
            "How often each level is right",
            "Precision-recall curves. A rare level is the hardest to name.",
            _precision_recall(lines),
        ),
        Chart(
            "Levels named",
            "Test posts by their label and the level that the head named.",
            _matrix(confusion(test.labels, named, len(levels)), levels, levels),
        ),
    ]


def reliability_chart(head: Head) -> Chart:
    labels, scores, _ = outcomes(head.test, head.card.positive_from)
    points = reliability(labels, scores)
    x, observed = [point.score for point in points], [point.observed for point in points]
    figure = _figure("Score", "Posts that were cases", y=_SHARE, x=_SHARE | {"tickformat": ".2f"})
    figure.add_scatter(
        x=x,
        y=[share.value for share in observed],
        customdata=[point.posts for point in points],
        mode="lines+markers",
        hovertemplate="Of %{customdata} posts scored near %{x}, %{y} were cases<extra></extra>",
    )
    figure.add_scatter(
        x=x + x[::-1],
        y=[share.low for share in observed] + [share.high for share in observed[::-1]],
        mode="none",
        fill="toself",
        fillcolor=_WASH.format(0.18),
        hoverinfo="skip",
    )
    figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=_GUIDE)
    return Chart(
        "Whether scores come true",
        "The reliability curve, with its 95% band. On the dotted line, a score of 0.70 is right "
        "70% of the time.",
        figure.update_layout(showlegend=False),
    )


def decision_chart(head: Head, prevalence: float) -> Chart:
    labels, scores, _ = outcomes(head.test, head.card.positive_from)
    calibrated_at = outcomes(head.validation, head.card.positive_from).labels.mean()
    curve = decision_curve(labels, at_prevalence(scores, calibrated_at, prevalence), prevalence)
    cases = PER_POSTS * prevalence
    figure = _figure(
        "Least chance of a case worth a read",
        "Net cases found per 1,000 posts",
        y={"range": [-0.15 * cases, 1.05 * cases], "hoverformat": ".1f"},
    )
    figure.add_scatter(x=curve.chances, y=PER_POSTS * curve.head, name="Read by score")
    figure.add_scatter(
        x=curve.chances, y=PER_POSTS * curve.read_all, name="Read all", line={"dash": "dash"}
    )
    figure.add_scatter(x=[0, 1], y=[0, 0], mode="lines", name="Read none", line=_GUIDE)
    return Chart(
        "Against reading all or none",
        f"The decision curve, where {100 * prevalence:.3g}% of posts are cases. If you would read "
        "ten posts to find one case, look at 10%: the highest line there is the best policy.",
        figure,
    )


def _roc(lines: dict[str, tuple[np.ndarray, np.ndarray]]) -> go.Figure:
    figure = _figure("Other posts flagged", "Cases found")
    for place, (name, (labels, scores)) in enumerate(lines.items()):
        false_alarms, found, _ = roc_curve(labels, scores)
        _add_line(figure, place, name, false_alarms, found)
    return figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=_GUIDE)


def _precision_recall(lines: dict[str, tuple[np.ndarray, np.ndarray]]) -> go.Figure:
    figure = _figure("Cases found", "Flags that are right")
    for place, (name, (labels, scores)) in enumerate(lines.items()):
        precision, recall, _ = precision_recall_curve(labels, scores, drop_intermediate=True)
        _add_line(figure, place, name, recall, precision)
    # Steps, since a straight line between two points would overstate precision.
    return figure.update_traces(line_shape="hv")


def _add_line(figure: go.Figure, place: int, name: str, x: np.ndarray, y: np.ndarray) -> None:
    figure.add_scatter(x=x, y=y, name=name, mode="lines", line_dash=_DASHES[place % len(_DASHES)])


def _matrix(counts: np.ndarray, rows: tuple[str, ...], columns: tuple[str, ...]) -> go.Figure:
    figure = _figure("The head said", "Label", x={"showgrid": False}, y={"showgrid": False})
    figure.add_heatmap(
        z=counts / np.maximum(counts.sum(1, keepdims=True), 1),
        x=columns,
        y=rows,
        zmin=0,
        zmax=1,
        colorscale=[_WASH.format(0.05), _WASH.format(0.55)],
        showscale=False,
        xgap=3,
        ygap=3,
        hovertemplate="%{z:.0%} of posts labelled %{y}<extra></extra>",
    )
    # Annotations take the theme's text colour, which a heatmap's own labels do not.
    for (row, column), count in np.ndenumerate(counts):
        figure.add_annotation(x=column, y=row, text=f"{count:,}", showarrow=False, font_size=15)
    return figure


def _figure(
    x_title: str, y_title: str, x: dict[str, Any] = _SHARE, y: dict[str, Any] = _SHARE
) -> go.Figure:
    fixed = {"fixedrange": True, "automargin": True, "zeroline": False}
    return go.Figure(
        layout={
            "xaxis": {"title": x_title} | fixed | x,
            "yaxis": {"title": y_title} | fixed | y,
            "height": 320,
            "margin": {"l": 10, "r": 20, "t": 30, "b": 10},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        }
    )
