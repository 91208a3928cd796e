"""Elastic weight consolidation (Kirkpatrick et al. 2017)."""

import torch
from torch import Tensor

from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Batch, Learner
from postlens.core.experiments.sample import Task

_FISHER_POSTS = 64


class Ewc(FineTune):
    """The penalty is strength / 2 × Σ F (θ − θ*)², summed over the earlier tasks."""

    def __init__(self, learner: Learner, schedule: Schedule, seed: int, strength: float) -> None:
        super().__init__(learner, schedule, seed)
        self.strength = strength
        # The gradient of that sum needs only ΣF and ΣFθ*, however many tasks there were.
        self._fisher = torch.zeros_like(learner.shared_weights())
        self._anchored = torch.zeros_like(self._fisher)

    def backward(self, batch: Batch) -> None:
        super().backward(batch)
        pull = self._fisher * self.learner.shared_weights() - self._anchored
        self.learner.set_shared_gradient(self.learner.shared_gradient() + self.strength * pull)

    def after_task(self, task: Task, head: int) -> None:
        fisher = self.fisher(task, head)
        self._fisher += fisher
        self._anchored += fisher * self.learner.shared_weights()

    def fisher(self, task: Task, head: int) -> Tensor:
        """Its diagonal. For a sigmoid, a post gives exactly p(1 − p) × (∂ logit / ∂θ)²."""
        rows = self.chance.permutation(task.rows["train"])[:_FISHER_POSTS]
        total = torch.zeros_like(self._fisher)
        for row in rows[:, None]:
            logit = self.learner(row)[0, head]
            probability = logit.detach().sigmoid()
            total += probability * (1 - probability) * self.learner.gradient_of(logit) ** 2
        return total / len(rows)
