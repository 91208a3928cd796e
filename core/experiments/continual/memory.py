"""The episodic memory of experience replay and A-GEM."""

import numpy as np

from postlens.core.experiments.continual.learner import Batch
from postlens.core.experiments.sample import Task


class Memory:
    """A fixed number of posts, shared evenly among the labels of the tasks so far."""

    def __init__(self, size: int, chance: np.random.Generator) -> None:
        self._size, self._chance = size, chance
        self._rows: dict[tuple[int, int], np.ndarray] = {}  # by head and label

    def __len__(self) -> int:
        return sum(map(len, self._rows.values()))

    def add(self, task: Task, head: int) -> None:
        for label in (0, 1):
            rows = task.rows["train"][task.labels["train"] == label]
            self._rows[head, label] = self._chance.permutation(rows)
        share = self._size // len(self._rows)
        self._rows = {group: rows[:share] for group, rows in self._rows.items()}

    def draw(self, count: int) -> Batch:
        held = [(row, label, head) for (head, label), rows in self._rows.items() for row in rows]
        return Batch(*self._chance.permutation(np.array(held))[:count].T)
