"""Ways to choose a threshold. A post is flagged when its score is the threshold or more."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_curve


class _Candidates(NamedTuple):
    """A threshold for each distinct score, highest first."""

    thresholds: np.ndarray
    sensitivity: np.ndarray
    false_alarms: np.ndarray


def threshold_for_sensitivity(labels: np.ndarray, scores: np.ndarray, target: float) -> float:
    """The threshold that flags the fewest posts while finding `target` of the cases."""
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
    """The threshold that flags the most posts up to `flagged_share`, or else the fewest."""
    candidates = _candidates(labels, scores)
    within = int(np.sum(_flagged(candidates, prevalence) <= flagged_share))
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
    curve = roc_curve(labels, scores, drop_intermediate=False)
    false_alarms, sensitivity, distinct = (part[1:] for part in curve)  # it starts at infinity
    # Halfway down to the next score flags the same posts, and leaves new cases a margin.
    halfway = (distinct + np.append(distinct[1:], distinct[-1])) / 2
    return _Candidates(halfway, sensitivity, false_alarms)


def _flagged(candidates: _Candidates, prevalence: float) -> np.ndarray:
    return prevalence * candidates.sensitivity + (1 - prevalence) * candidates.false_alarms
