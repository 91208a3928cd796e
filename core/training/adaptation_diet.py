"""What the encoder reads while it is adapted, and in what order."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from postlens.core.data.examples import Example
from postlens.core.data.written_sets import WRITTEN_POSTS, WRITTEN_STATEMENTS, WRITTEN_TAGS
from postlens.core.encoding.tokens import WindowTokenizer, runs
from postlens.core.text.sentences import split_sentences, split_windows, split_words

STEP_TOKENS = 2800
MARKED_HEADS = ("belonging", "burden")
_RARE_FORUMS = ("suicidewatch", "addiction", "alcoholism")


class Portion(NamedTuple):
    passes: float  # how often a post is read
    most_tokens: int
    topic_weight: float


DIET = {
    "dreaddit": Portion(3.0, 320, 0.1),
    "irf": Portion(3.0, 400, 0.0),
    "sdcnl": Portion(3.0, 280, 0.0),
    "reddit27": Portion(2.0, 200, 0.4),
    "depsign": Portion(1.5, 200, 0.0),
    "goemotions": Portion(2.2, 64, 0.15),
    WRITTEN_POSTS: Portion(4.0, 240, 0.3),
    WRITTEN_STATEMENTS: Portion(7.0, 64, 1.0),
    WRITTEN_TAGS: Portion(5.0, 64, 0.3),
}


@dataclass(frozen=True)
class Post:
    example: Example
    runs: list[list[int]]
    marked: list[np.ndarray]  # per run, (tokens, marked heads): inside the words that justify it

    @property
    def tokens(self) -> int:
        return sum(map(len, self.runs))


def plan_steps(
    examples: Sequence[Example], tokenizer: WindowTokenizer, chance: random.Random
) -> Iterator[list[Post]]:
    """Steps of a fixed number of tokens. A post's readings are spread evenly over the run."""
    readings = []
    for example in examples:
        passes, most_tokens, _ = DIET[example.source]
        passes *= 2 if example.topic in _RARE_FORUMS else 1
        post = _tokenized(example, tokenizer)
        for time in np.arange(chance.random(), passes) if post.runs else ():
            readings.append((time / passes, _excerpt(post, most_tokens, chance)))
    step: list[Post] = []
    tokens = 0
    for _, post in sorted(readings, key=lambda reading: reading[0] + chance.gauss(0, 0.02)):
        step.append(post)
        tokens += post.tokens
        if tokens >= STEP_TOKENS:
            yield step
            step, tokens = [], 0


def _tokenized(example: Example, tokenizer: WindowTokenizer) -> Post:
    text = example.text
    marks = np.zeros((len(text) + 1, len(MARKED_HEADS)), bool)
    for column, head in enumerate(MARKED_HEADS):
        if span := example.rationale_span(head):
            marks[slice(*span), column] = True
    spans = [
        (start + left, start + right)
        for start, end in split_sentences(text)
        for left, right in split_windows(text[start:end], split_words(text[start:end]))
    ]
    post = Post(example, [], [])
    for (start, _), tokens in zip(spans, tokenizer([text[a:b] for a, b in spans]), strict=True):
        run = next(runs(tokens.ids))
        places = [start + left if right else -1 for left, right in tokens.offsets[: len(run)]]
        post.runs.append(run)
        post.marked.append(marks[places])
    return post


def _excerpt(post: Post, most_tokens: int, chance: random.Random) -> Post:
    """A long post's first sentence, its marked ones, and others at random until the limit."""
    order = sorted(
        range(len(post.runs)), key=lambda i: (i > 0 and not post.marked[i].any(), chance.random())
    )
    fits = np.cumsum([len(post.runs[index]) for index in order]) <= most_tokens
    kept = order[: max(1, int(fits.sum()))]
    return Post(post.example, [post.runs[i] for i in kept], [post.marked[i] for i in kept])
