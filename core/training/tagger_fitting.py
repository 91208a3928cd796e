"""Fit the semantic tagger on model-labelled sentences, and on what the rules find in real posts.

Real sentences in which no rule fires count as negatives, though a few are the very paraphrases
that are wanted. So they weigh little, except in everyday posts.
"""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from postlens.core.data.examples import Example
from postlens.core.data.written_sets import WRITTEN_POSTS, WRITTEN_STATEMENTS, WRITTEN_TAGS
from postlens.core.encoding.encoder import Encoding
from postlens.core.reading.windows import Window
from postlens.core.tags.tagger import PLAIN_TAGS, STATEMENT_KINDS, SemanticTagger
from postlens.core.text.mentions import STATEMENT_TAG, most_urgent
from postlens.core.text.sentences import Utterance

_OTHER_WINDOWS = 55_000  # of real posts, beside all the everyday ones
_NO_STATEMENT = len(STATEMENT_KINDS)
_TAG_THRESHOLD = 0.75
# On validation posts, a lower one finds few more statements and fires in many more everyday posts.
_STATEMENT_THRESHOLD = 0.75
_SURE = 0.97


class _Row(NamedTuple):
    vector: np.ndarray
    tags: list[bool]
    tag_weight: float
    kind: int
    kind_weight: float


def fit_tagger(
    examples: Sequence[Example],
    windows: Sequence[Sequence[Window]],
    encodings: Mapping[Utterance, Encoding],
    seed: int,
) -> SemanticTagger:
    """`windows` holds each example's windows, with the mentions that rules found."""
    kept: list[tuple[Example, Window]] = []
    others: list[tuple[Example, Window]] = []
    for example, parts in zip(examples, windows, strict=True):
        if example.split == "train" and example.source != WRITTEN_POSTS:
            is_written = example.source in (WRITTEN_STATEMENTS, WRITTEN_TAGS)
            if not is_written or len(parts) == 1:
                (kept if is_written or example.everyday else others).extend(
                    (example, window) for window in parts
                )
    kept += random.Random(seed).sample(others, min(len(others), _OTHER_WINDOWS))
    rows = [_row(e, window, encodings[window.utterance].vector) for e, window in kept]
    vectors, tags, tag_weights, kinds, kind_weights = map(np.array, zip(*rows, strict=True))
    vectors = vectors.astype(np.float32)

    def fit(labels: np.ndarray, weights: np.ndarray, strength: float) -> LogisticRegression:
        return LogisticRegression(C=strength, max_iter=300, tol=3e-4).fit(vectors, labels, weights)

    by_tag = [fit(column, tag_weights, 0.1) for column in tags.T]
    by_kind = fit(kinds, kind_weights, 0.03)
    return SemanticTagger(
        np.stack([one.coef_[0] for one in by_tag], 1),
        np.concatenate([one.intercept_ for one in by_tag]),
        np.full(len(PLAIN_TAGS), _TAG_THRESHOLD),
        by_kind.coef_.T,
        by_kind.intercept_,
        np.array([_STATEMENT_THRESHOLD, _SURE]),
    )


def _row(example: Example, window: Window, vector: np.ndarray) -> _Row:
    ruled = {mention.tag for mention in window.mentions}
    context = most_urgent(m.context for m in window.mentions if m.tag == STATEMENT_TAG)
    kind: str | None = context
    tag_weight, kind_weight = 0.2, 0.3 if context else 0.1
    if example.source == WRITTEN_TAGS:
        ruled, kind, tag_weight, kind_weight = set(example.topic.split()), None, 6.0, 1.0
    elif example.source == WRITTEN_STATEMENTS:
        kind, tag_weight, kind_weight = example.topic, 0.0, 3.0
    elif example.everyday:
        kind_weight = 0.1 if context else 3.0
    elif example.source == "goemotions":
        tag_weight, kind_weight = 0.5, 0.1 if context else 1.0
    number = STATEMENT_KINDS.index(kind) if kind in STATEMENT_KINDS else _NO_STATEMENT
    tags = [tag in ruled for tag in PLAIN_TAGS]
    return _Row(vector, tags, tag_weight, number, kind_weight * (kind != "unclear"))
