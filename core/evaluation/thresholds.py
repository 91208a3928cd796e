"""Ways to choose a threshold. A post is flagged when its score is the threshold or more."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_curve


class _Candidates(NamedTuple):
    """Each distinct score as a threshold, highest first."""

    thresholds: np.ndarray
    sensitivity: np.ndarray
    false_alarms: np.ndarray


def threshold_for_sensitivity(labels: np.ndarray, scores: np.ndarray, target: float) -> float:
    """The highest threshold that flags at least `target` of the cases."""
    candidates = _candidates(labels, scores)
    return float(candidates.thresholds[np.argmax(candidates.sensitivity >= target)])


def threshold_for_best_f1(labels: np.ndarray, scores: np.ndarray) -> float:
    candidates = _candidates(labels, scores)
    prevalence = float(np.mean(labels))
    f1 = 2 * prevalence * candidates.sensitivity / (prevalence + _flagged(candidates, prevalence))
    return float(candidates.thresholds[np.argmax(f1)])


def threshold_for_workload(
    labels: np.ndarray, scores: np.ndarray, prevalence: float, flagged_share: float
) -> float:
    """The lowest threshold that flags at most `flagged_share` of posts, or else the highest."""
    candidates = _candidates(labels, scores)
    within = np.count_nonzero(_flagged(candidates, prevalence) <= flagged_share)
    return float(candidates.thresholds[max(within - 1, 0)])


def threshold_for_cost_ratio(
    labels: np.ndarray, scores: np.ndarray, prevalence: float, cost_ratio: float
) -> float:
    """The cheapest threshold, when one missed case costs as much as `cost_ratio` false alarms."""
    candidates = _candidates(labels, scores)
    misses = prevalence * (1 - candidates.sensitivity)
    cost = cost_ratio * misses + (1 - prevalence) * candidates.false_alarms
    return float(candidates.thresholds[np.argmin(cost)])


def _candidates(labels: np.ndarray, scores: np.ndarray) -> _Candidates:
    false_alarms, sensitivity, thresholds = roc_curve(labels, scores, drop_intermediate=False)
    # The curve starts at an infinite threshold, which no head should be given.
    return _Candidates(thresholds[1:], sensitivity[1:], false_alarms[1:])


def _flagged(candidates: _Candidates, prevalence: float) -> np.ndarray:
    return prevalence * candidates.sensitivity + (1 - prevalence) * candidates.false_alarms
