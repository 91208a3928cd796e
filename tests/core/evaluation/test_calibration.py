import numpy as np
import pandas as pd
import pytest
from dcurves import dca
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve

from postlens.core.evaluation.calibration import (
    at_prevalence,
    calibration_intercept,
    calibration_slope,
)
from postlens.core.evaluation.decision_curve import decision_curve
from postlens.core.evaluation.reliability import reliability
from tests.core.heads.invented import calibrated

POSTS = calibrated(20_000, 2, seed=0)
LABELS, SCORES = POSTS.labels, POSTS.probabilities[:, 1]


def test_slope_and_intercept_recover_a_known_distortion():
    assert calibration_slope(LABELS, expit(2 * logit(SCORES))) == pytest.approx(0.5, abs=0.02)
    assert calibration_intercept(LABELS, expit(logit(SCORES) + 1)) == pytest.approx(-1, abs=0.05)


def test_scores_of_zero_and_one_give_a_finite_line():
    labels = np.array([0, 0, 1, 1])
    assert 0 < calibration_slope(labels, labels.astype(float)) < 10
    assert calibration_intercept(labels, np.ones(4)) < -10


def test_a_score_follows_bayes_rule_to_another_prevalence():
    # Odds of 9 at even prevalence are odds of 1 where cases are one in ten.
    assert at_prevalence(np.array([0.9]), 0.5, 0.1) == pytest.approx([0.5])


def test_reliability_agrees_with_scikit_learn():
    observed, predicted = calibration_curve(LABELS, SCORES, n_bins=10)
    points = reliability(LABELS, SCORES)
    assert [point.observed.value for point in points] == pytest.approx(observed)
    assert [point.score for point in points] == pytest.approx(predicted)


def test_sparse_scores_join_a_neighbour_and_none_is_lost():
    scores = np.array([0.05] * 30 + [0.35] * 2 + [0.55] * 12 + [1.0] * 3)
    assert [point.posts for point in reliability(LABELS[:47], scores)] == [30, 17]


@pytest.mark.parametrize("prevalence", [None, 0.03])
def test_decision_curves_agree_with_dcurves(prevalence):
    labels, scores = LABELS[:500], SCORES[:500]
    ours = decision_curve(labels, scores, prevalence or labels.mean())
    posts = pd.DataFrame({"case": labels, "head": scores})
    theirs = dca(posts, "case", ["head"], thresholds=list(ours.chances), prevalence=prevalence)
    benefit = theirs.groupby("model")["net_benefit"].apply(list)
    assert ours.head == pytest.approx(benefit["head"])
    assert ours.read_all == pytest.approx(benefit["all"])
