"""Signed effects of tags, sentences and words, for all heads at once.

Each is Captum's feature ablation: delete one feature, and score what is left. It needs only
forward passes, so it writes nothing into a model that other threads are using.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from captum.attr import FeatureAblation
from torch import Tensor

from postlens.core.explain.attention import Attention
from postlens.core.explain.deletions import Deletions
from postlens.core.text.mentions import Span

_FEATURES_A_CALL = 256  # Captum's masks grow with the square of this
_EXACT_WORDS = 400
_EXACT_CHARACTERS = 400_000  # each deleted word costs a reading of its whole sentence


@dataclass(frozen=True)
class Effects:
    """A column for each head."""

    tags: np.ndarray
    sentences: np.ndarray
    words: np.ndarray
    exact_words: np.ndarray


def ablate(deletions: Deletions, features: Sequence[Sequence[Span]]) -> np.ndarray:
    """The effect of deleting each feature, which is a set of spans."""
    parts = [np.empty((0, len(deletions.log_odds)))]
    for start in range(0, len(features), _FEATURES_A_CALL):
        parts.append(_ablate(deletions, features[start : start + _FEATURES_A_CALL]))
    return np.concatenate(parts)


def measure_effects(
    deletions: Deletions, attention: Attention, tags: Sequence[Sequence[Span]]
) -> Effects:
    whole = ablate(deletions, [*tags, *([span] for span in attention.sentence_spans)])
    sentences = whole[len(tags) :]
    # A word that is not worked out takes its share, by attention, of its sentence's effect.
    shares = attention.words / attention.sentences[attention.sentence_of_word]
    words = sentences[attention.sentence_of_word] * shares[:, None]
    exact = _words_to_work_out(attention, sentences)
    words[exact] = ablate(deletions, [[attention.word_spans[index]] for index in exact])
    return Effects(whole[: len(tags)], sentences, words, np.isin(np.arange(len(words)), exact))


def _ablate(deletions: Deletions, features: Sequence[Sequence[Span]]) -> np.ndarray:
    def log_odds(kept: Tensor) -> Tensor:
        gone = [np.flatnonzero(row == 0).tolist() for row in kept.numpy()]
        spans = [[span for index in row for span in features[index]] for row in gone]
        return torch.from_numpy(deletions.without(spans)[0])

    kept = torch.ones(1, len(features), dtype=torch.float64)
    effects = FeatureAblation(log_odds).attribute(kept, perturbations_per_eval=len(features))
    by_feature: np.ndarray = effects.numpy().T
    return by_feature


def _words_to_work_out(attention: Attention, sentence_effects: np.ndarray) -> np.ndarray:
    """The words of each head's most influential sentences first, until the budget is spent."""
    best_rank = (-np.abs(sentence_effects)).argsort(0, kind="stable").argsort(0).min(1)
    order = np.lexsort((-attention.words, best_rank[attention.sentence_of_word]))[:_EXACT_WORDS]
    lengths = np.array([end - start for start, end in attention.sentence_spans])
    affordable = np.cumsum(lengths[attention.sentence_of_word[order]]) <= _EXACT_CHARACTERS
    return np.sort(order[affordable])
