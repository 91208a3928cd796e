"""What a training post teaches: its own labels, and what its origin implies for other heads.

A head that has met only distressed writers flags a recipe, and one that has never met a suicidal
post may rate it minimal. Implied labels fill those gaps. They are never used to measure a head.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from postlens.core.data.examples import Example
from postlens.core.data.public_sets import DEPRESSION_LEVELS, SEVERITY_LEVELS
from postlens.core.data.written_sets import WRITTEN_POSTS, WRITTEN_STATEMENTS

QUIET_HEADS = ("suicide", "belonging", "burden", "severity", "depression")

_NOTHING_CLINICAL = dict.fromkeys((*QUIET_HEADS, "substance", "concern"), 0)
_PLAINLY_SUICIDAL = {
    "suicide": 1,
    "concern": 1,
    "severity": SEVERITY_LEVELS.index("severe"),
    "depression": DEPRESSION_LEVELS.index("moderate"),
}
_PRACTICAL_FORUMS = ("relationships", "assistance", "food_pantry")


class Targets(NamedTuple):
    """A row for each post and a column for each head. A weight of zero means no label."""

    labels: Tensor
    weights: Tensor


def implied_labels(example: Example) -> tuple[dict[str, int], float]:
    """The labels that a post's origin implies, and their weight beside a real label."""
    source, topic = example.source, example.topic
    if source == WRITTEN_POSTS:
        by_kind = {"crisis": _PLAINLY_SUICIDAL, "ordinary": _NOTHING_CLINICAL}
        return by_kind.get(topic, dict.fromkeys(QUIET_HEADS, 0)), 1.0
    if source == WRITTEN_STATEMENTS:
        # A past attempt is no present crisis, but it must not count against one.
        by_context = {"own": _PLAINLY_SUICIDAL, "past": {}}
        return by_context.get(topic, {"suicide": 0}), 0.3
    if example.everyday:
        return _NOTHING_CLINICAL, 0.4
    if topic == "suicidewatch" or (source == "sdcnl" and example.labels["suicide"]):
        return _PLAINLY_SUICIDAL, 0.2
    if source == "goemotions" and not example.labels["distress"]:
        return _NOTHING_CLINICAL, 0.2 if "caring" in topic else 0.02
    if source == "dreaddit" and topic in _PRACTICAL_FORUMS:
        return {"suicide": 0}, 0.5
    return {}, 0.0


def targets_of(examples: Sequence[Example], heads: Sequence[str]) -> Targets:
    labels, weights = [], []
    for example in examples:
        implied, weight = implied_labels(example)
        own = 0.3 if example.source == "goemotions" else 1.0  # it outnumbers all other sets
        taught = {head: (label, weight) for head, label in implied.items()}
        taught |= {head: (label, own) for head, label in example.labels.items()}
        labels.append([taught.get(head, (0, 0.0))[0] for head in heads])
        weights.append([taught.get(head, (0, 0.0))[1] for head in heads])
    return Targets(torch.tensor(labels), torch.tensor(weights))
