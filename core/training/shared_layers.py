"""Train the shared layers on all shipped tasks together. After this they are frozen."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from postlens.core.data.examples import Example
from postlens.core.training.checkpoints import Checkpoint, warm_then_decay
from postlens.core.training.forward import training_posts
from postlens.core.training.head_fitting import Linear
from postlens.core.training.prepared import Prepared
from postlens.core.training.shipped_heads import CARDS, label_count
from postlens.core.training.targets import Targets, targets_of
from postlens.models.losses import SEVERITY_SCALE, contrastive_loss, fidelity_loss, label_loss
from postlens.models.network import Network

_BATCH = 96
_COMMENT_SHARE = 0.35  # of GoEmotions, in each epoch
_PADDED_SHARE = 0.2
_MOST_PADDING = 60  # copies of each bland text
_OWN_FEET = ("tags", "knowledge")  # branches that the stronger ones would leave untrained
_SCORER_STEPS = 150


@dataclass(frozen=True)
class Recipe:
    heads: tuple[str, ...] = tuple(CARDS)
    epochs: int = 3
    batch_posts: int = _BATCH
    learning_rate: float = 1e-3
    weight_decay: float = 0.05
    head_dropout: float = 0.2
    beta: float | None = SEVERITY_SCALE  # None gives hard labels
    contrastive: float = 0.0  # its weight
    temperature: float = 0.5
    seed: int = 0


class _Heads(nn.Module):
    """A linear classifier for each head on the same vector."""

    def __init__(self, width: int, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        counts = [label_count(CARDS[name]) for name in recipe.heads]
        self.linears = nn.ModuleList(nn.Linear(width, count) for count in counts)

    def forward(self, vectors: Tensor, targets: Targets) -> Tensor:
        recipe = self.recipe
        dropped = functional.dropout(vectors, recipe.head_dropout)
        loss = vectors.new_zeros(())
        for linear, labels, weights in zip(
            self.linears, *(part.T for part in targets), strict=True
        ):
            loss = loss + label_loss(linear(dropped), labels, recipe.beta) @ weights
            if recipe.contrastive:
                own = weights == 1
                pulled = contrastive_loss(vectors[own], labels[own], recipe.temperature)
                loss = loss + recipe.contrastive * pulled.sum()
        return loss / len(vectors)


def train_shared_layers(
    network: Network, data: Prepared, recipe: Recipe, checkpoint_path: Path | None = None
) -> dict[str, Linear]:
    """Train `network` in place, and return the classifier that each head learnt with it."""
    widths = network.block_widths
    heads = _Heads(sum(widths.values()), recipe)
    alone = nn.ModuleDict(
        {name: _Heads(widths[name], recipe) for name in _OWN_FEET if name in widths}
    )
    model = nn.ModuleList([network, heads, alone]).train()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=recipe.weight_decay, fused=True)
    targets = targets_of(data.examples, recipe.heads)
    steps = _steps(data.examples, targets, recipe)
    checkpoint = checkpoint_path and Checkpoint(checkpoint_path, model, optimizer)
    first = checkpoint.resume() if checkpoint else 0
    for step in tqdm(range(first, len(steps)), "Training", len(steps), initial=first, leave=False):
        torch.manual_seed(recipe.seed + step)
        warm_then_decay(optimizer, recipe.learning_rate, step, len(steps))
        rows = steps[step]
        padding = _padding([data.examples[row] for row in rows], recipe.seed + step)
        vectors = network(training_posts(network, data, rows, padding))
        wanted = Targets(targets.labels[rows], targets.weights[rows])
        loss = heads(vectors.joined(), wanted)
        loss = loss + 0.3 * sum(head(vectors.blocks[name], wanted) for name, head in alone.items())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        if checkpoint and (step % 100 == 99 or step == len(steps) - 1):
            checkpoint.save(step + 1)
    network.eval()
    weights = {name: tensor.double().numpy() for name, tensor in heads.linears.state_dict().items()}
    return {
        name: Linear(weights[f"{index}.weight"].T, weights[f"{index}.bias"])
        for index, name in enumerate(recipe.heads)
    }


def train_edge_scorer(network: Network, data: Prepared, seed: int) -> None:
    """Teach the scorer which few edges give the frozen graph's vector for each post."""
    linked = [
        row
        for row, example in enumerate(data.examples)
        if example.split == "train" and any(window.links for window in data.windows[row])
    ]
    chance, branch = np.random.default_rng(seed), network.knowledge
    network.eval().requires_grad_(False)
    optimizer = torch.optim.Adam(network.edge_scorer.requires_grad_().parameters(), 5e-3)
    for _ in tqdm(range(_SCORER_STEPS), "Training the edge scorer", leave=False):
        posts = training_posts(network, data, chance.choice(linked, _BATCH).tolist())
        vectors, graphs = network(posts).blocks, branch.graphs(posts.link_counts)
        mask = network.edge_scorer(branch, graphs, vectors["pooled"])
        optimizer.zero_grad()
        fidelity_loss(vectors["knowledge"], branch.pool(graphs, mask)).backward()
        optimizer.step()


def _steps(examples: list[Example], targets: Targets, recipe: Recipe) -> list[list[int]]:
    chance = np.random.default_rng(recipe.seed)
    taught = targets.weights.any(1).numpy() & [example.split == "train" for example in examples]
    shares = taught * np.where([e.source == "goemotions" for e in examples], _COMMENT_SHARE, 1)
    epochs = [np.flatnonzero(chance.random(len(shares)) < shares) for _ in range(recipe.epochs)]
    rows = np.concatenate([chance.permutation(epoch) for epoch in epochs]).tolist()
    size = recipe.batch_posts
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _padding(examples: list[Example], seed: int) -> np.ndarray:
    """Bury some posts in bland text, labels unchanged, so that it cannot average a post away."""
    chance = np.random.default_rng(seed)
    bland = np.array([example.topic in ("neutral", "ordinary") for example in examples])
    padded = chance.random(len(examples)) < _PADDED_SHARE
    copies = np.floor(_MOST_PADDING ** chance.random(len(examples)))
    padding: np.ndarray = np.outer(padded * copies, bland)
    return padding
