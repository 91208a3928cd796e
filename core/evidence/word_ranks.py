"""The most and least important words across many posts (DepressionX, figure 5)."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from postlens.core.data.examples import Example
from postlens.core.records import Explanation

_FEWEST_POSTS = 8  # so that no word is peculiar to one writer
_SHOWN = 12

Ranked = list[tuple[str, float, int]]  # the word, its mean effect, and the posts that hold it


def rank_words(explained: Iterable[tuple[Example, Explanation]]) -> dict[str, dict[str, Ranked]]:
    effects: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for example, explanation in explained:
        in_post = defaultdict(list)
        for word in explanation.words:
            if word.exact:
                spelling = example.text[word.start : word.end].lower().replace("’", "'")
                in_post[spelling].append(word.effect)
        for spelling, found in in_post.items():
            effects[explanation.head][spelling].append(float(np.mean(found)))
    return {head: _extremes(by_word) for head, by_word in effects.items()}


def _extremes(by_word: dict[str, list[float]]) -> dict[str, Ranked]:
    rows = [
        (word, float(np.mean(effects)), len(effects))
        for word, effects in by_word.items()
        if len(effects) >= _FEWEST_POSTS
    ]
    return {
        "raises": sorted(rows, key=lambda row: -row[1])[:_SHOWN],
        "lowers": sorted(rows, key=lambda row: row[1])[:_SHOWN],
        "least": sorted(rows, key=lambda row: np.abs(by_word[row[0]]).mean())[:_SHOWN],
    }
