"""The shared network with a linear-sigmoid head for each task, and the batches that it learns."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parameters_to_vector

from postlens.core.experiments.sample import Task

_POSTS_A_CALL = 200


class Batch(NamedTuple):
    rows: np.ndarray
    labels: np.ndarray
    heads: np.ndarray  # the head that each post is for


class Learner(nn.Module):
    def __init__(
        self,
        network: nn.Module,
        read: Callable[[nn.Module, np.ndarray], Tensor],
        width: int,
        heads: int,
    ) -> None:
        """`read` takes the network and some rows to a vector of `width` for each."""
        super().__init__()
        self.network, self._read = network, read
        self.heads = nn.Linear(width, heads)
        self._shared = list(network.parameters())

    def forward(self, rows: np.ndarray) -> Tensor:
        """A logit for each post and head."""
        logits: Tensor = self.heads(self._read(self.network, rows))
        return logits

    def loss(self, batch: Batch) -> Tensor:
        return task_loss(self(batch.rows), batch)

    @torch.no_grad()
    def vectors(self, rows: np.ndarray) -> Tensor:
        self.eval()
        parts = np.split(rows, range(_POSTS_A_CALL, len(rows), _POSTS_A_CALL))
        return torch.cat([self._read(self.network, part) for part in parts])

    def shared_weights(self) -> Tensor:
        return parameters_to_vector(self._shared).detach()

    def gradient_of(self, value: Tensor) -> Tensor:
        """For the shared weights. It leaves the gradient that the optimizer will use alone."""
        parts = torch.autograd.grad(value, self._shared, materialize_grads=True)
        return parameters_to_vector(part.contiguous() for part in parts)

    def shared_gradient(self) -> Tensor:
        """The gradient that the optimizer will use."""
        return parameters_to_vector(
            torch.zeros_like(weight) if weight.grad is None else weight.grad
            for weight in self._shared
        )

    def set_shared_gradient(self, gradient: Tensor) -> None:
        parts = gradient.split([weight.numel() for weight in self._shared])
        for weight, part in zip(self._shared, parts, strict=True):
            weight.grad = part.view_as(weight)


def task_loss(logits: Tensor, batch: Batch) -> Tensor:
    """CNSGL, equation 7."""
    own = logits[np.arange(len(logits)), batch.heads]
    return functional.binary_cross_entropy_with_logits(own, torch.from_numpy(batch.labels).float())


def balanced_batches(
    task: Task, head: int, size: int, chance: np.random.Generator
) -> Iterator[Batch]:
    """Without end. Half of each batch is positive, and a label's posts take turns."""
    labels = task.labels["train"]
    turns = [_in_turns(np.flatnonzero(labels == label), chance) for label in (0, 1)]
    while True:
        chosen = [next(turns[place % 2]) for place in range(size)]
        yield Batch(task.rows["train"][chosen], labels[chosen], np.full(size, head))


def _in_turns(places: np.ndarray, chance: np.random.Generator) -> Iterator[int]:
    while True:
        yield from chance.permutation(places).tolist()
