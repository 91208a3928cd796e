"""Net benefit (Vickers and Elkin 2006): cases found, less false alarms at their price."""

from typing import NamedTuple

import numpy as np

CHANCES = np.arange(1, 100) / 100


class DecisionCurve(NamedTuple):
    """Net benefit for each post. That of reading nothing is 0 throughout."""

    chances: np.ndarray  # the least chance of a case that makes a post worth reading
    head: np.ndarray
    read_all: np.ndarray


def decision_curve(labels: np.ndarray, scores: np.ndarray, prevalence: float) -> DecisionCurve:
    """`scores` must be calibrated at `prevalence`, which need not be that of `labels`."""
    flagged = scores >= CHANCES[:, None]
    found = prevalence * flagged[:, labels == 1].mean(1)
    false_alarms = (1 - prevalence) * flagged[:, labels == 0].mean(1)
    price = CHANCES / (1 - CHANCES)
    read_all = prevalence - price * (1 - prevalence)
    return DecisionCurve(CHANCES, found - price * false_alarms, read_all)
