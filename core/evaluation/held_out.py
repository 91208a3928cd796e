"""Held-out results, read as named levels or as one yes-or-no question."""

from typing import NamedTuple

import numpy as np

from postlens.models.heads import HeldOut, scores


class Outcomes(NamedTuple):
    labels: np.ndarray  # 1 for a case
    scores: np.ndarray
    baseline: np.ndarray  # TF-IDF's scores


def named_levels(probabilities: np.ndarray, level_shift: np.ndarray) -> np.ndarray:
    levels: np.ndarray = (probabilities * np.exp(level_shift)).argmax(1)
    return levels


def outcomes(held_out: HeldOut, positive_from: int) -> Outcomes:
    """A case is a post with the label `positive_from` or a higher one."""
    return Outcomes(
        (held_out.labels >= positive_from).astype(np.int64),
        scores(held_out.probabilities.astype(np.float64), positive_from),
        scores(held_out.baseline.astype(np.float64), positive_from),
    )
