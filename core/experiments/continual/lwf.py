"""Learning without forgetting (Li and Hoiem 2017)."""

import torch
from torch import Tensor
from torch.nn import functional

from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Batch, Learner, task_loss
from postlens.core.experiments.sample import Task

TEMPERATURE = 2.0


class Lwf(FineTune):
    """The old heads should go on saying, of the new task's posts, what they said before it."""

    def __init__(self, learner: Learner, schedule: Schedule, seed: int, strength: float) -> None:
        super().__init__(learner, schedule, seed)
        self.strength = strength
        self._answers: dict[int, Tensor] = {}  # by row, the old heads' logits

    @torch.no_grad()
    def before_task(self, task: Task, head: int) -> None:
        rows = task.rows["train"]
        logits = self.learner.heads(self.learner.vectors(rows))[:, :head]
        self._answers = dict(zip(rows.tolist(), logits, strict=True))

    def backward(self, batch: Batch) -> None:
        logits = self.learner(batch.rows)
        old = torch.stack([self._answers[row] for row in batch.rows.tolist()])
        kept = distillation_loss(logits[:, : old.shape[1]], old)
        (task_loss(logits, batch) + self.strength * kept).backward()


def distillation_loss(logits: Tensor, old: Tensor) -> Tensor:
    """Summed over heads. T² keeps its gradient on the scale of a task's own loss."""
    loss = functional.binary_cross_entropy_with_logits(
        logits / TEMPERATURE, (old / TEMPERATURE).sigmoid(), reduction="sum"
    )
    return TEMPERATURE**2 * loss / len(logits)
