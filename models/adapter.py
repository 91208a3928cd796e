"""LoRA (Hu et al. 2021): all that the adapted encoder does not share with the base encoder."""

import numpy as np
import torch
from torch import Tensor, nn


class LowRankLinear(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        bound = base.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, base.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        flat = states.flatten(0, -2)
        adapted: Tensor = torch.addmm(self.base(flat), flat @ self.down.T, self.up.T)
        return adapted.unflatten(0, states.shape[:-1])


def attach_adapter(encoder: nn.Module, rank: int) -> None:
    """Freeze the encoder, and give each linear layer a trainable low-rank change."""
    encoder.requires_grad_(False)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear) and not name.startswith("pooler"):
            encoder.set_submodule(name, LowRankLinear(module, rank))


def adapter_tensors(encoder: nn.Module, kept: float = 1.0) -> dict[str, np.ndarray]:
    """The adapter, shrunk to the share `kept` of the change that it learnt."""
    return {
        name: parameter.detach().cpu().half().numpy() * (kept if name.endswith(".up") else 1)
        for name, parameter in encoder.named_parameters()
        if parameter.requires_grad
    }


def merge_adapter(
    weights: dict[str, np.ndarray], adapter: dict[str, np.ndarray]
) -> dict[str, np.ndarray]:
    merged = dict(weights)
    for layer in (name.removesuffix(".up") for name in adapter if name.endswith(".up")):
        # In float64, so that every machine rounds to the same int8 weights.
        change = adapter[f"{layer}.up"].astype(float) @ adapter[f"{layer}.down"].astype(float)
        merged[f"{layer}.weight"] = (weights[f"{layer}.weight"] + change).astype(np.float32)
    return merged
