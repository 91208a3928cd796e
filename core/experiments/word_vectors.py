"""Other word levels for posts already read: fastText vectors, fewer words, or none."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from postlens.core.errors import PostlensError
from postlens.core.experiments.extra import import_extra
from postlens.core.reading.batches import sentence_batch
from postlens.core.reading.windows import Window
from postlens.core.training.prepared import Prepared

WordVectors = Callable[[str], np.ndarray]

_MOST_HEADS = 8  # each attention head takes an equal slice of a vector


def load_fasttext(path: Path) -> WordVectors:
    """A .bin model builds unknown words from their parts. A .vec file gives them zeros."""
    models = import_extra("gensim.models")
    try:
        if ".bin" in path.suffixes:
            vectors = models.fasttext.load_facebook_vectors(str(path))
        else:
            vectors = models.KeyedVectors.load_word2vec_format(str(path))
    except Exception as error:  # gensim raises whatever its parser trips over
        raise PostlensError(
            f"{path} could not be read as fastText vectors ({type(error).__name__}). "
            "Give a whole .bin or .vec file, such as cc.en.300.bin."
        ) from None
    width = vectors.vector_size

    @cache
    def vector_of(word: str) -> np.ndarray:
        known = next((form for form in (word, word.lower()) if form in vectors), None)
        vector = np.zeros(width) if known is None else vectors[known]
        return np.pad(vector, (0, -width % _MOST_HEADS)).astype(np.float16)

    return vector_of


def with_word_vectors(data: Prepared, vector_of: WordVectors) -> Prepared:
    def change(window: Window) -> None:
        text, offset = window.utterance.text, window.start
        words = [vector_of(text[start - offset : end - offset]) for start, end in window.words]
        window.encoding = window.encoding._replace(words=np.stack(words))

    return _changed(data, change)


def with_most_words(data: Prepared, most: int) -> Prepared:
    """The word level reads only a sentence's first words. Its sentence vector stays whole."""

    def change(window: Window) -> None:
        window.words = window.words[:most]
        window.encoding = window.encoding._replace(words=window.encoding.words[:most])

    return _changed(data, change)


def with_mentions_alone(data: Prepared) -> Prepared:
    """With the word level off, words matter only as mentions. The same results come far sooner."""

    def change(window: Window) -> None:
        words = sentence_batch([window]).mentions.vector.numpy()
        words = words if len(words) else window.encoding.words[:1].astype(np.float32)
        window.encoding = window.encoding._replace(words=words)
        window.words = [(place, place + 1) for place in range(len(words))]
        window.mentions = [
            replace(mention, start=place, end=place + 1)
            for place, mention in enumerate(window.mentions)
        ]

    return _changed(data, change)


def _changed(data: Prepared, change: Callable[[Window], None]) -> Prepared:
    posts = [[copy(window) for window in post] for post in data.windows]
    for post in posts:
        for window in post:
            change(window)
    return replace(data, windows=posts)
