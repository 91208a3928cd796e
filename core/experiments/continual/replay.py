"""Experience replay (Rolnick et al. 2019), as CNSGL describes it."""

import numpy as np

from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Batch, Learner
from postlens.core.experiments.continual.memory import Memory
from postlens.core.experiments.sample import Task


class Replay(FineTune):
    """Each batch is joined by `ratio` times as many remembered posts."""

    def __init__(
        self, learner: Learner, schedule: Schedule, seed: int, memory: int, ratio: float
    ) -> None:
        super().__init__(learner, schedule, seed)
        self.memory = Memory(memory, self.chance)
        self.recalled = round(ratio * schedule.batch_posts)

    def backward(self, batch: Batch) -> None:
        if self.memory:
            pairs = zip(batch, self.memory.draw(self.recalled), strict=True)
            batch = Batch(*map(np.concatenate, pairs))
        super().backward(batch)

    def after_task(self, task: Task, head: int) -> None:
        self.memory.add(task, head)
