from collections import Counter

import pytest

from postlens.core.data.examples import SPLITS, Example
from postlens.core.errors import PostlensError
from postlens.core.experiments.sample import Scale, Task, draw_sample

SCALE = Scale(train=20, validation=100, test=100)
CORPUS = [
    Example(f"{split} post {n}", "set", split, {"rare": int(n % 10 == 0), "even": n % 2})
    for split in SPLITS
    for n in range(200)
]


def texts(examples, head):
    task = Task.of(examples, head, SCALE)
    return {split: [examples[row].text for row in rows] for split, rows in task.rows.items()}


def test_training_posts_are_even_and_held_out_ones_are_not():
    labels = Task.of(CORPUS, "rare", SCALE).labels
    assert Counter(labels["train"]) == {0: 10, 1: 10}
    assert labels["test"].mean() < 0.2


def test_a_task_gets_the_same_posts_whatever_else_is_drawn_and_in_any_order():
    sample = draw_sample(CORPUS, ["even", "rare"], SCALE)
    assert texts(sample[::-1], "rare") == texts(CORPUS, "rare")


def test_a_split_with_one_label_is_refused():
    corpus = [e for e in CORPUS if e.split != "validation" or not e.labels["rare"]]
    with pytest.raises(PostlensError, match="validation posts of rare"):
        draw_sample(corpus, ["rare"], SCALE)
