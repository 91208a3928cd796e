"""Synaptic intelligence (Zenke et al. 2017)."""

import torch

from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Batch, Learner
from postlens.core.experiments.sample import Task

STABILISER = 1e-3  # ξ


class SynapticIntelligence(FineTune):
    """The penalty is strength × Σ Ω (θ − θ*)². Ω credits a weight with the loss that it removed."""

    def __init__(self, learner: Learner, schedule: Schedule, seed: int, strength: float) -> None:
        super().__init__(learner, schedule, seed)
        self.strength = strength
        self._anchor = self._weights = learner.shared_weights()
        self.importance, self._credit, self._gradient = torch.zeros(3, len(self._anchor))

    def backward(self, batch: Batch) -> None:
        super().backward(batch)
        self._gradient = self.learner.shared_gradient()
        pull = 2 * self.strength * self.importance * (self._weights - self._anchor)
        self.learner.set_shared_gradient(self._gradient + pull)

    def after_step(self) -> None:
        weights = self.learner.shared_weights()
        self._credit -= self._gradient * (weights - self._weights)
        self._weights = weights

    def after_task(self, task: Task, head: int) -> None:
        # A negative importance would push a weight away without limit.
        moved = self._weights - self._anchor
        self.importance += self._credit.clamp(min=0) / (moved**2 + STABILISER)
        self._credit.zero_()
        self._anchor = self._weights
