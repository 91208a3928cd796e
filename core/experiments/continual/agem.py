"""Averaged gradient episodic memory (Chaudhry et al. 2019)."""

from torch import Tensor

from postlens.core.experiments.continual.learner import Batch
from postlens.core.experiments.continual.replay import Replay


class Agem(Replay):
    """It keeps replay's memory, but uses it only to veto directions."""

    def backward(self, batch: Batch) -> None:
        learner = self.learner
        learner.loss(batch).backward()
        if self.memory:
            remembered = learner.gradient_of(learner.loss(self.memory.draw(self.recalled)))
            learner.set_shared_gradient(project(learner.shared_gradient(), remembered))


def project(gradient: Tensor, remembered: Tensor) -> Tensor:
    """The nearest gradient that does not oppose the memory's."""
    agreement = gradient @ remembered
    if agreement >= 0:
        return gradient
    return gradient - agreement / (remembered @ remembered) * remembered
