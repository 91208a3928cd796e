import numpy as np
import pytest
from sklearn import metrics

from postlens.core.report import figures
from tests.core.heads.invented import LEVELS, invented_head


def test_the_curves_drawn_have_scikit_learns_areas():
    head = invented_head()
    labels, scores = head.test.labels, head.test.probabilities[:, 1]
    roc, precision_recall, matrix = (chart.figure.data for chart in figures.accuracy_charts(head))
    assert metrics.auc(roc[0].x, roc[0].y) == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert roc[2].y[0] == metrics.recall_score(labels, scores >= 0.5)
    steps = -np.diff(precision_recall[0].x) @ precision_recall[0].y[:-1]
    assert steps == pytest.approx(metrics.average_precision_score(labels, scores))
    expected = metrics.confusion_matrix(labels, scores >= 0.5, normalize="true")
    assert matrix[0].z == pytest.approx(expected)


def test_each_level_has_its_own_curve():
    head = invented_head("mood", LEVELS)
    lines = figures.level_charts(head)[0].figure.data
    areas = metrics.roc_auc_score(
        head.test.labels, head.test.probabilities, multi_class="ovr", average=None
    )
    assert {line.name: metrics.auc(line.x, line.y) for line in lines} == pytest.approx(
        dict(zip(LEVELS, areas, strict=True))
    )


def test_the_decision_curve_moves_scores_to_the_users_prevalence():
    by_score, read_all, _ = figures.decision_chart(invented_head(), 0.02).figure.data
    assert read_all.y[1] == pytest.approx(0)  # where the chance worth a read is the prevalence
    assert by_score.y[1] > 5
    assert by_score.y.min() > -5  # unmoved scores would give a loss of hundreds
