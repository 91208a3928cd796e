"""Pairs of concepts that posts mention together far more often than chance."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import stats

LEAST_POSTS = 15
LEAST_RATIO = 2.0
FAMILY_ERROR = 0.05  # shared among all pairs (Bonferroni)
_STRATA = 10


@dataclass(frozen=True)
class Comention:
    rarer: int
    commoner: int
    posts: int
    least_ratio: float  # lower confidence bound of observed over expected posts


def comentions(mentioned: np.ndarray, lengths: np.ndarray) -> list[Comention]:
    """The pairs that pass, strongest first. `mentioned` is boolean, posts by concepts.

    A long post mentions more of everything, so chance is worked out within deciles of length.
    """
    mentioned = mentioned.astype(float)
    observed = mentioned.T @ mentioned
    expected = np.zeros_like(observed)
    deciles = np.digitize(lengths, np.quantile(lengths, np.arange(1, _STRATA) / _STRATA))
    for decile in np.unique(deciles):
        posts = mentioned[deciles == decile]
        totals = posts.sum(axis=0)
        expected += np.outer(totals, totals) / len(posts)

    first, second = np.nonzero(np.triu(observed >= LEAST_POSTS, k=1))
    counts = observed[first, second]
    # The exact lower bound of a Poisson mean is a quantile of the gamma distribution.
    error = FAMILY_ERROR / math.comb(len(observed), 2)
    bounds = stats.gamma.ppf(error, counts) / expected[first, second]
    found = []
    for a, b, count, bound in zip(first.tolist(), second.tolist(), counts, bounds, strict=True):
        if bound >= LEAST_RATIO:
            rarer, commoner = (a, b) if observed[a, a] <= observed[b, b] else (b, a)
            found.append(Comention(rarer, commoner, int(count), math.floor(bound * 10) / 10))
    return sorted(found, key=lambda pair: (-pair.least_ratio, -pair.posts))
