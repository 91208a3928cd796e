"""Fine-tuning: learn each task in turn, with no guard against forgetting. Others build on it."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from postlens.core.experiments.continual.learner import Batch, Learner, balanced_batches
from postlens.core.experiments.sample import Task
from postlens.core.training.checkpoints import warm_then_decay


class Schedule(NamedTuple):
    epochs: int
    batch_posts: int = 48
    learning_rate: float = 2e-3


class FineTune:
    def __init__(self, learner: Learner, schedule: Schedule, seed: int) -> None:
        self.learner, self.schedule = learner, schedule
        self.chance = np.random.default_rng(seed)
        # Apart, so that every method meets the same batches.
        self._batch_chance = np.random.default_rng([seed, 1])

    def learn(self, task: Task, head: int) -> None:
        epochs, size, learning_rate = self.schedule
        steps = math.ceil(epochs * len(task.rows["train"]) / size)
        optimizer = torch.optim.Adam(self.learner.parameters(), fused=True)
        self.before_task(task, head)
        self.learner.train()
        batches = islice(balanced_batches(task, head, size, self._batch_chance), steps)
        for step, batch in enumerate(batches):
            warm_then_decay(optimizer, learning_rate, step, steps)
            optimizer.zero_grad()
            self.backward(batch)
            nn.utils.clip_grad_norm_(self.learner.parameters(), 1.0)
            optimizer.step()
            self.after_step()
        self.learner.eval()
        self.after_task(task, head)

    def backward(self, batch: Batch) -> None:
        """Leave the gradient that the next step will follow."""
        self.learner.loss(batch).backward()

    def before_task(self, task: Task, head: int) -> None:
        pass

    def after_step(self) -> None:
        pass

    def after_task(self, task: Task, head: int) -> None:
        pass
