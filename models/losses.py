"""The losses of both papers."""

import torch
from torch import Tensor
from torch.nn import functional

SEVERITY_SCALE = 3.0  # β


def soft_labels(labels: Tensor, levels: int, beta: float = SEVERITY_SCALE) -> Tensor:
    """DepressionX, equations 13 and 14: a level's share falls with its distance from the truth."""
    distance = (labels[:, None] - torch.arange(levels, device=labels.device)).abs()
    return torch.softmax(-beta * distance, dim=1)


def label_loss(logits: Tensor, labels: Tensor, beta: float | None = SEVERITY_SCALE) -> Tensor:
    """Each post's cross-entropy: on soft labels for an ordinal head, unless `beta` is None."""
    levels = logits.shape[1]
    targets = soft_labels(labels, levels, beta) if levels > 2 and beta is not None else labels
    return functional.cross_entropy(logits, targets, reduction="none")


def contrastive_loss(vectors: Tensor, labels: Tensor, temperature: float = 0.5) -> Tensor:
    """Each post's supervised contrastive loss (Khosla et al. 2020); zero with no partner."""
    unit = functional.normalize(vectors, dim=1)
    itself = torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    log_shares = (unit @ unit.T / temperature).masked_fill(itself, -1e4).log_softmax(1)
    partners = (labels[:, None] == labels) & ~itself
    return -(log_shares * partners).sum(1) / partners.sum(1).clamp(min=1)


def fidelity_loss(whole_graph: Tensor, subgraph: Tensor) -> Tensor:
    """DepressionX, equation 15: the chosen edges should give the whole graph's vector."""
    return functional.smooth_l1_loss(subgraph, whole_graph.detach())
