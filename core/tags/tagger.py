"""The semantic tagger: finds, in a window's encoding, the paraphrases that no rule names."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from postlens.core.text.mentions import STATEMENT_TAG, TAGS, Context
from postlens.models.heads import product

PLAIN_TAGS = tuple(tag for tag in TAGS if tag != STATEMENT_TAG)
STATEMENT_KINDS: tuple[Context, ...] = ("own", "past", "other", "denied")  # then: no statement

_CLEAR = 0.8


@dataclass(frozen=True)
class Guess:
    tags: tuple[str, ...]
    statement: Context | None
    is_sure: bool  # of an own statement, enough to overrule a rule


@dataclass(frozen=True)
class SemanticTagger:
    """Two linear classifiers: one for each plain tag, and one for the kind of statement."""

    tag_weight: np.ndarray
    tag_bias: np.ndarray
    tag_thresholds: np.ndarray
    statement_weight: np.ndarray
    statement_bias: np.ndarray
    statement_thresholds: np.ndarray  # to report a statement, and to be sure of an own one

    def tag_probabilities(self, vectors: np.ndarray) -> np.ndarray:
        found: np.ndarray = expit(product(vectors, self.tag_weight) + self.tag_bias)
        return found

    def statement_probabilities(self, vectors: np.ndarray) -> np.ndarray:
        logits = product(vectors, self.statement_weight) + self.statement_bias
        kinds: np.ndarray = softmax(logits, axis=1)[:, : len(STATEMENT_KINDS)]
        return kinds

    def __call__(self, vectors: np.ndarray) -> dict[int, Guess]:
        """By row, for the rows in which it finds something."""
        tagged = self.tag_probabilities(vectors) >= self.tag_thresholds
        kinds = self.statement_probabilities(vectors)
        enough, sure = self.statement_thresholds
        stated = kinds.sum(1) >= enough
        return {
            int(row): Guess(
                tuple(PLAIN_TAGS[column] for column in np.flatnonzero(tagged[row])),
                _context(kinds[row]) if stated[row] else None,
                bool(kinds[row, 0] >= sure),
            )
            for row in np.flatnonzero(tagged.any(1) | stated)
        }


def _context(kinds: np.ndarray) -> Context:
    """Past and denied reassure a reader, so they need a rule's cue, which the reader can check."""
    likeliest = STATEMENT_KINDS[int(kinds.argmax())]
    return likeliest if kinds.max() >= _CLEAR and likeliest in ("own", "other") else "unclear"
