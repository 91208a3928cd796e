"""What a threshold means for a service: how much is read, found and missed."""

import math
from dataclasses import dataclass

import numpy as np

from postlens.core.evaluation.held_out import outcomes
from postlens.core.evaluation.intervals import Estimate, share
from postlens.models.heads import Head

PER_POSTS = 1000


@dataclass(frozen=True)
class Workload:
    """Posts in every 1,000."""

    flags: Estimate
    found: Estimate
    missed: Estimate
    false_alarms: Estimate


def flagged_share(scores: np.ndarray, threshold: float) -> Estimate:
    return share(int(np.sum(scores >= threshold)), len(scores))


def workload(head: Head, prevalence: float) -> Workload:
    """Assumes that the service's cases, and its other posts, score as the test posts do."""
    labels, scores, _ = outcomes(head.test, head.card.positive_from)
    cases = PER_POSTS * prevalence
    found = _times(flagged_share(scores[labels == 1], head.threshold), cases)
    false_alarms = _times(flagged_share(scores[labels == 0], head.threshold), PER_POSTS - cases)
    missed = Estimate(cases - found.value, cases - found.high, cases - found.low)
    return Workload(_sum(found, false_alarms), found, missed, false_alarms)


def _times(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(estimate.value * factor, estimate.low * factor, estimate.high * factor)


def _sum(a: Estimate, b: Estimate) -> Estimate:
    """The two come from different posts, so their margins add in squares (Newcombe's method)."""
    value = a.value + b.value
    below = math.hypot(a.value - a.low, b.value - b.low)
    above = math.hypot(a.high - a.value, b.high - b.value)
    return Estimate(value, value - below, value + above)
