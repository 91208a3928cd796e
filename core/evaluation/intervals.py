"""95% intervals: a seeded bootstrap for any metric, and Wilson's for a share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

RESAMPLES = 200

Measure = Callable[[np.ndarray, np.ndarray], dict[str, float]]  # of labels and predictions


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def bootstrap(measure: Measure, labels: np.ndarray, predictions: np.ndarray) -> dict[str, Estimate]:
    """Each of `measure`'s figures, with its percentile interval over resampled posts."""
    values = measure(labels, predictions)
    draws = np.random.default_rng(0).integers(len(labels), size=(RESAMPLES, len(labels)))
    resampled = [
        list(measure(labels[rows], predictions[rows]).values())
        for rows in draws
        if np.ptp(labels[rows])  # a draw with one label has no ranking to measure
    ]
    limits = np.percentile(resampled, [2.5, 97.5], axis=0).T.tolist()
    return {name: Estimate(values[name], *pair) for name, pair in zip(values, limits, strict=True)}


def share(count: int, total: int) -> Estimate:
    """Wilson's interval keeps its width at 0% and 100%, where a bootstrap's shrinks to nothing."""
    from scipy.stats import binomtest

    interval = binomtest(int(count), int(total)).proportion_ci(method="wilson")
    return Estimate(float(count / total), float(interval.low), float(interval.high))
