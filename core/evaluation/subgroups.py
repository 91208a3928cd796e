"""Results by length, and by the source or group that the data names. Nothing is inferred."""

from dataclasses import dataclass

import numpy as np

from postlens.core.evaluation.held_out import outcomes
from postlens.core.evaluation.intervals import Estimate
from postlens.core.evaluation.metrics import auroc
from postlens.core.evaluation.workload import flagged_share
from postlens.models.heads import Head

FEWEST_CASES = 10

_LENGTH_EDGES = (25, 100, 250)
_LENGTHS = ("Under 25 words", "25 to 99 words", "100 to 249 words", "250 words or more")


@dataclass(frozen=True)
class GroupResult:
    """A figure is None where it would rest on too few posts."""

    name: str
    posts: int
    cases: int
    sensitivity: Estimate | None
    false_alarms: Estimate | None
    auroc: float | None


def overall(head: Head) -> GroupResult:
    return _result("All posts", head, np.ones(len(head.test.labels), bool))


def by_length(head: Head) -> list[GroupResult]:
    bands = np.digitize(head.test.words, _LENGTH_EDGES)
    return [_result(_LENGTHS[band], head, bands == band) for band in np.unique(bands)]


def by_source(head: Head) -> list[GroupResult]:
    sources = head.test.sources
    return [_result(str(source), head, sources == source) for source in np.unique(sources)]


def _result(name: str, head: Head, members: np.ndarray) -> GroupResult:
    labels, scores, _ = (part[members] for part in outcomes(head.test, head.card.positive_from))

    def flagged(label: int) -> Estimate | None:
        among = scores[labels == label]
        return flagged_share(among, head.threshold) if len(among) >= FEWEST_CASES else None

    sensitivity, false_alarms = flagged(1), flagged(0)
    ranking = auroc(labels, scores) if sensitivity and false_alarms else None
    return GroupResult(name, len(labels), int(labels.sum()), sensitivity, false_alarms, ranking)
