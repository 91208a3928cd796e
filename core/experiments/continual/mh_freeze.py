"""MH-Freeze (CNSGL, equations 8 and 9): freeze the shared layers, then fit only new heads."""

import numpy as np
import torch

from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Learner
from postlens.core.experiments.sample import Task
from postlens.core.training.head_fitting import fit_logistic

_STRENGTHS = (0.01, 0.1, 1.0)


class MhFreeze(FineTune):
    def __init__(
        self, learner: Learner, schedule: Schedule, seed: int, freeze_after: int = 1
    ) -> None:
        super().__init__(learner, schedule, seed)
        self.freeze_after = freeze_after

    def learn(self, task: Task, head: int) -> None:
        if head < self.freeze_after:
            super().learn(task, head)
            return
        # On fixed vectors the loss is convex, so it is solved as for a user's new head.
        rows = np.r_[task.rows["train"], task.rows["validation"]]
        labels = np.r_[task.labels["train"], task.labels["validation"]]
        train = np.arange(len(rows)) < len(task.rows["train"])
        vectors = self.learner.vectors(rows).numpy()
        weight, bias = fit_logistic(vectors, labels, train, ~train, _STRENGTHS)
        with torch.no_grad():
            self.learner.heads.weight[head] = torch.from_numpy(weight[:, 1] - weight[:, 0])
            self.learner.heads.bias[head] = bias[1] - bias[0]
