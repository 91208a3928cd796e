"""Adapt the encoder to all shipped tasks together, with LoRA. Only the adapter is kept."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.utils import scatter, softmax
from tqdm import tqdm

from postlens.core.data.examples import Example
from postlens.core.data.written_sets import WRITTEN_STATEMENTS
from postlens.core.encoding.tokens import WindowTokenizer
from postlens.core.training.adaptation_diet import DIET, MARKED_HEADS, Post, plan_steps
from postlens.core.training.checkpoints import Checkpoint, warm_then_decay
from postlens.core.training.shipped_heads import CARDS, label_count
from postlens.core.training.targets import targets_of
from postlens.models.adapter import adapter_tensors, attach_adapter
from postlens.models.float_encoder import best_device, load_transformer, token_states
from postlens.models.losses import label_loss

RANK = 32
STEPS_A_CHECKPOINT = 50
_BATCH_TOKENS = 700
_LEARNING_RATE = 1e-3
# Averaging with the base encoder (Wortsman et al. 2022) undoes some of what it learnt by heart.
_KEPT_CHANGE = 0.625
_SILENCE_WEIGHT = 0.15  # of teaching that an ordinary sentence is no statement


class _Tasks(nn.Module):
    """Throwaway heads. Beside the labels they learn each post's topic and IRF's marked words."""

    def __init__(self, width: int, topics: list[tuple[str, str]]) -> None:
        super().__init__()
        self.topics = topics
        self.attention = nn.Linear(width, 1)
        self.heads = nn.ModuleList(nn.Linear(width, label_count(card)) for card in CARDS.values())
        self.topic = nn.Linear(width, len(topics))
        self.marked = nn.Linear(width, len(MARKED_HEADS))

    def forward(self, states: Tensor, posts: list[Post]) -> Tensor:
        def owners(counts: list[int]) -> Tensor:
            return torch.repeat_interleave(torch.tensor(counts, device=states.device))

        run_of_token = owners([len(run) for post in posts for run in post.runs])
        post_of_run = owners([len(post.runs) for post in posts])
        windows = scatter(states, run_of_token, reduce="mean")
        attention = softmax(self.attention(windows), post_of_run)
        pooled = functional.dropout(scatter(attention * windows, post_of_run), 0.1)

        examples = [post.example for post in posts]
        labels, weights = (part.to(states.device) for part in targets_of(examples, list(CARDS)))
        losses = [label_loss(head(pooled), labels[:, i]) for i, head in enumerate(self.heads)]
        loss = (torch.stack(losses, 1) * weights).sum() + self._topic_loss(pooled, examples)

        ordinary = states.new_tensor([_is_ordinary(example) for example in examples])
        loss = loss + _SILENCE_WEIGHT * self._silence_loss(windows) @ ordinary[post_of_run]

        marked = np.concatenate([marks for post in posts for marks in post.marked])
        missed = functional.binary_cross_entropy_with_logits(
            self.marked(states), states.new_tensor(marked), reduction="none"
        )
        has_marks = states.new_tensor([example.source == "irf" for example in examples])
        total: Tensor = loss + 0.03 * missed.sum(1) @ has_marks[post_of_run[run_of_token]]
        return total

    def _silence_loss(self, windows: Tensor) -> Tensor:
        """Each window's cross-entropy, were it no statement."""
        kinds = [i for i, (source, _) in enumerate(self.topics) if source == WRITTEN_STATEMENTS]
        logits = self.topic(windows)
        silent = self.topics.index((WRITTEN_STATEMENTS, "none"))
        loss: Tensor = logits[:, kinds].logsumexp(1) - logits[:, silent]
        return loss

    def _topic_loss(self, pooled: Tensor, examples: list[Example]) -> Tensor:
        """Cross-entropy among the topics of each post's own source."""
        rivals = np.array([[source == e.source for source, _ in self.topics] for e in examples])
        named = np.array([[name in e.topic.split() for _, name in self.topics] for e in examples])
        truth = rivals & named
        weights = np.array([[DIET[example.source].topic_weight] for example in examples])
        shares = pooled.new_tensor(weights * truth / truth.sum(1, keepdims=True).clip(1))
        logits = self.topic(pooled) - 1e4 * pooled.new_tensor(~rivals)
        loss: Tensor = -(shares * logits.log_softmax(1)).sum()
        return loss


def adapt_encoder(
    folder: Path, examples: Sequence[Example], checkpoint_path: Path, seed: int
) -> dict[str, np.ndarray]:
    """Train an adapter on `examples`, going on from the checkpoint if there is one."""
    torch.manual_seed(seed)
    encoder = load_transformer(folder)  # its dropout stays off: it is slow on a CPU
    encoder.set_attn_implementation("eager")  # the fused kernel's gradient is slow on short runs
    attach_adapter(encoder, RANK)
    topics = {(example.source, name) for example in examples for name in example.topic.split()}
    width = token_states(encoder, [[0]], 1).shape[1]
    tasks = _Tasks(width, sorted(topics | {(WRITTEN_STATEMENTS, "none")}))
    device = best_device()
    model = nn.ModuleList([encoder, tasks]).to(device)
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, weight_decay=0.01, fused=True)
    plan = list(plan_steps(examples, WindowTokenizer(folder), random.Random(seed)))
    checkpoint = Checkpoint(checkpoint_path, model, optimizer)
    first = checkpoint.resume()
    for step in tqdm(range(first, len(plan)), "Adapting the encoder", len(plan), initial=first):
        torch.manual_seed(seed + step)
        warm_then_decay(optimizer, _LEARNING_RATE, step, len(plan))
        batch = [run for post in plan[step] for run in post.runs]
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
            states = token_states(encoder, batch, _BATCH_TOKENS)
        optimizer.zero_grad()
        tasks(states.float(), plan[step]).backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        if (step + 1) % STEPS_A_CHECKPOINT == 0 or step == len(plan) - 1:
            checkpoint.save(step + 1)
    return adapter_tensors(encoder, _KEPT_CHANGE)


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware, where it halves the time. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _is_ordinary(example: Example) -> bool:
    """From a source in which hardly any sentence is a statement."""
    return example.everyday or example.source in ("goemotions", "dreaddit")
