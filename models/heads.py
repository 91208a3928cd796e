"""A head: one task's linear classifier on the frozen network, with its calibration."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Features(NamedTuple):
    """All that a head reads, a row for each post."""

    dense: np.ndarray  # the three branches and the encoder's pooled vector
    terms: "csr_array"  # TF-IDF

    @classmethod
    def joined(cls, parts: list["Features"]) -> "Features":
        from scipy.sparse import vstack

        dense, terms = zip(*parts, strict=True)
        return cls(np.concatenate(dense), vstack(terms, format="csr"))

    def rows(self, chosen: np.ndarray) -> "Features":
        return Features(self.dense[chosen], self.terms[chosen])


@dataclass(frozen=True)
class HeadCard:
    """What a head means, in words for a clinician."""

    name: str
    title: str
    meaning: str  # completes "resembles posts …"
    data: str
    labelled_by: str
    licence: str
    caveat: str = ""
    levels: tuple[str, ...] = ()  # ordinal heads only, mildest first
    positive_from: int = 1  # the score is the probability of this label or a higher one


@dataclass(frozen=True)
class HeldOut:
    """A head's results on posts that it was not trained on. It holds no text."""

    labels: np.ndarray  # (posts,) 0 or 1, or the level's index
    probabilities: np.ndarray  # (posts, labels), calibrated; two columns for a binary head
    baseline: np.ndarray  # the same, from TF-IDF and logistic regression
    words: np.ndarray  # (posts,)
    sources: np.ndarray  # (posts,) strings


@dataclass(frozen=True)
class Head:
    """Logits have a column for each label. Calibration is linear, so it lives in the weights."""

    card: HeadCard
    weight: np.ndarray  # (dense features, labels)
    term_weight: np.ndarray  # (terms, labels)
    bias: np.ndarray  # (labels,)
    level_shift: np.ndarray  # (labels,) added when naming one level, so rare ones can be named
    threshold: float
    validation: HeldOut
    test: HeldOut

    def logits(self, features: Features) -> np.ndarray:
        dense = product(features.dense, self.weight)
        logits: np.ndarray = dense + features.terms @ self.term_weight + self.bias
        return logits

    def log_odds(self, features: Features) -> np.ndarray:
        return log_odds(self.logits(features), self.card.positive_from)


def product(rows: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """`rows @ weight` in float64, without BLAS, whose threads spin on and slow the encoder."""
    by_label = np.ascontiguousarray(weight.T, np.float64)
    result: np.ndarray = np.einsum("rf,lf->rl", rows.astype(np.float64), by_label)
    return result


def log_odds(logits: np.ndarray, positive_from: int) -> np.ndarray:
    """The log-odds of the score. Taken from logits, it stays finite where the score rounds to 1."""
    pool = np.logaddexp.reduce
    odds: np.ndarray = pool(logits[:, positive_from:], 1) - pool(logits[:, :positive_from], 1)
    return odds


def scores(probabilities: np.ndarray, positive_from: int) -> np.ndarray:
    summed: np.ndarray = probabilities[:, positive_from:].sum(1)
    return np.minimum(summed, 1.0)
