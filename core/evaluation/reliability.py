"""Whether a score of 70% comes true 70% of the time."""

from dataclasses import dataclass

import numpy as np

from postlens.core.evaluation.intervals import Estimate, share

MOST_GROUPS = 10
FEWEST_POSTS = 10


@dataclass(frozen=True)
class ReliabilityPoint:
    score: float  # the mean of a group of posts with similar scores
    observed: Estimate  # the share of them that are cases
    posts: int


def reliability(labels: np.ndarray, scores: np.ndarray) -> list[ReliabilityPoint]:
    """Posts in tenths of the score. A sparse tenth joins the next, so no point rests on a few."""
    tenths = np.minimum((scores * MOST_GROUPS).astype(int), MOST_GROUPS - 1)
    points, start = [], 0
    for end in range(MOST_GROUPS):
        group = (start <= tenths) & (tenths <= end)
        posts, later = int(group.sum()), int((tenths > end).sum())
        if posts and (not later or min(posts, later) >= FEWEST_POSTS):
            observed = share(labels[group].sum(), posts)
            points.append(ReliabilityPoint(float(scores[group].mean()), observed, posts))
            start = end + 1
    return points
