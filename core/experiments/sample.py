"""The fixed sample of posts that experiments learn from and are measured on."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from postlens.core.data.examples import SPLITS, Example, Split
from postlens.core.errors import PostlensError

SEVERITY_SETS = {"severity": "D1", "depression": "D2"}
HELD_OUT: tuple[Split, ...] = ("validation", "test")


@dataclass(frozen=True)
class Scale:
    """The most posts that a task gives to each split, and how long and how often to train."""

    train: int = 1200
    validation: int = 600
    test: int = 800
    epochs: int = 3
    seeds: int = 3

    def most_posts(self, head: str, split: Split) -> int:
        # DepressionX learns from one set alone, and its rare levels need more posts.
        doubled = split == "train" and head in SEVERITY_SETS
        return int(getattr(self, split)) * (1 + doubled)


QUICK = Scale(train=144, validation=100, test=120)


@dataclass(frozen=True)
class Task:
    """One head's posts, as rows of a list of examples."""

    name: str
    rows: dict[Split, np.ndarray]
    labels: dict[Split, np.ndarray]

    @classmethod
    def of(
        cls, examples: Sequence[Example], head: str, scale: Scale, most_train: int | None = None
    ) -> "Task":
        rows = {s: ordered_rows(examples, head, s)[: scale.most_posts(head, s)] for s in SPLITS}
        rows["train"] = rows["train"][:most_train]
        labels = {s: np.array([examples[row].labels[head] for row in rows[s]]) for s in SPLITS}
        for split in SPLITS:
            if len(set(labels[split])) < 2:
                raise PostlensError(
                    f"The {split} posts of {head} do not hold two different labels, so it cannot "
                    "be learnt and measured. Check the set's files, or give it more posts."
                )
        return cls(head, {split: np.array(rows[split]) for split in SPLITS}, labels)

    @property
    def levels(self) -> int:
        return int(self.labels["train"].max()) + 1

    @property
    def size(self) -> str:
        return f"{self.name} " + " / ".join(f"{len(self.rows[split]):,}" for split in SPLITS)


def draw_sample(corpus: Sequence[Example], heads: Sequence[str], scale: Scale) -> list[Example]:
    tasks = [Task.of(corpus, head, scale) for head in heads]
    chosen = {row for task in tasks for rows in task.rows.values() for row in rows.tolist()}
    return [corpus[row] for row in sorted(chosen)]


def ordered_rows(examples: Sequence[Example], head: str, split: Split) -> list[int]:
    """A task's posts in an order that depends on their text alone, so samples nest and overlap.

    Training posts take the labels in turn, so that a small sample keeps its rare ones. Held-out
    posts keep their true shares.
    """
    rows = [row for row, e in enumerate(examples) if e.split == split and head in e.labels]
    rows.sort(key=lambda row: hashlib.sha256(examples[row].text.encode()).digest())
    if split != "train":
        return rows
    seen: Counter[int] = Counter()
    turns = {}
    for row in rows:
        label = examples[row].labels[head]
        turns[row] = seen[label]
        seen[label] += 1
    return sorted(rows, key=turns.__getitem__)
