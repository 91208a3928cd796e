"""Directional PMI: which tags tend to be mentioned before which. It shows order, not cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations
from typing import Any

import numpy as np

from postlens.core.records import PathStep, TagPath
from postlens.core.text.mentions import TAGS, Mention

DELTA = 0.1
_SMOOTHING = 0.5
_Z = 1.96


def tags_in_order(mentions: Iterable[Mention]) -> tuple[str, ...]:
    """Each tag once, by its first mention."""
    return tuple(dict.fromkeys(m.tag for m in sorted(mentions, key=lambda m: (m.start, m.end))))


@dataclass(frozen=True)
class PmiTable:
    before: np.ndarray  # (tags, tags): the posts that mention the row's tag, then the column's
    expected: np.ndarray
    delta: float = DELTA
    bounded: bool = True  # an edge needs its interval, not only its estimate, to pass delta

    @classmethod
    def fit(
        cls,
        orders: Sequence[Sequence[str]],
        lengths: Sequence[int],
        delta: float = DELTA,
        paper: bool = False,
    ) -> "PmiTable":
        """Count the posts' tag orders. `paper` takes CNSGL's equation 2 as it stands."""
        before = np.zeros((len(TAGS), len(TAGS)))
        present = np.zeros((len(orders), len(TAGS)))
        for post, order in enumerate(orders):
            indices = [TAGS.index(tag) for tag in order]
            present[post, indices] = 1
            for pair in combinations(indices, 2):
                before[pair] += 1
        if paper:
            shares = present.mean(0)
            return cls(before, before.sum() * np.outer(shares, shares), delta, bounded=False)

        # Long posts mention everything, so chance is worked out among posts of like length.
        deciles = np.searchsorted(np.quantile(lengths, np.arange(1, 10) / 10), lengths)
        groups = (present[deciles == decile] for decile in np.unique(deciles))
        expected = [np.outer(group.sum(0), group.sum(0)) / (2 * len(group)) for group in groups]
        return cls(before, np.sum(expected, 0), delta)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "PmiTable":
        before, expected = np.array(stored["before"]), np.array(stored["expected"])
        return cls(before, expected, stored["delta"], stored["bounded"])

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"before": self.before.tolist(), "expected": self.expected.tolist()}

    def step(self, source: str, target: str) -> PathStep:
        pair = TAGS.index(source), TAGS.index(target)
        count, expected = int(self.before[pair]), float(self.expected[pair])
        pmi = float(np.log((count + _SMOOTHING) / (expected + _SMOOTHING)))
        margin = _Z / (count + _SMOOTHING) ** 0.5  # of the logarithm of a Poisson count
        supported = count > 0 and pmi - margin * self.bounded > self.delta
        return PathStep(source, target, count, expected, pmi, pmi - margin, pmi + margin, supported)

    def steps(self) -> list[PathStep]:
        return [self.step(source, target) for source, target in permutations(TAGS, 2)]

    def edge_weights(self) -> np.ndarray:
        weights = np.zeros_like(self.before)
        for step in self.steps():
            weights[TAGS.index(step.source), TAGS.index(step.target)] = step.pmi * step.supported
        return weights

    def paths(self, mentions: Iterable[Mention]) -> tuple[TagPath, ...]:
        """The post's tags in order of mention. One tag alone makes no path."""
        tags = tags_in_order(mentions)
        steps = tuple(self.step(source, target) for source, target in pairwise(tags))
        return (TagPath(tags, steps),) if steps else ()
