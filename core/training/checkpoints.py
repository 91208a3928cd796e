"""What lets a long run stop at any moment and go on from there."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn
from torch.optim import Optimizer


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    model: nn.Module
    optimizer: Optimizer

    def resume(self) -> int:
        """Restore the last saved state, and return the number of steps that it had taken."""
        if not self.path.exists():
            return 0
        saved = torch.load(self.path, map_location="cpu", weights_only=True)
        self.model.load_state_dict(saved["trained"], strict=False)
        self.optimizer.load_state_dict(saved["optimizer"])
        return int(saved["steps"])

    def save(self, steps: int) -> None:
        trained = {name: p.data for name, p in self.model.named_parameters() if p.requires_grad}
        state = {"steps": steps, "trained": trained, "optimizer": self.optimizer.state_dict()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.path)


def warm_then_decay(optimizer: Optimizer, peak: float, step: int, steps: int) -> None:
    """Set the learning rate from the step alone, so that a resumed run needs no other state."""
    done = (step + 1) / (steps + 1)
    for group in optimizer.param_groups:
        group["lr"] = peak * min(done / 0.04, (1 - done) / 0.96)
