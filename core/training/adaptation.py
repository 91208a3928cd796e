"""Adapt the encoder to all shipped tasks together, with LoRA. Only the adapter is kept."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.utils import scatter, softmax
from tqdm import tqdm

from postlens.core.data.examples import Example
from postlens.core.data.written_sets import WRITTEN_POSTS, WRITTEN_STATEMENTS, WRITTEN_TAGS
from postlens.core.encoding.tokens import WindowTokenizer, runs
from postlens.core.text.sentences import split_sentences, split_windows, split_words
from postlens.core.training.checkpoints import Checkpoint, warm_then_decay
from postlens.core.training.shipped_heads import CARDS, label_count
from postlens.core.training.targets import targets_of
from postlens.models.adapter import adapter_tensors, attach_adapter
from postlens.models.float_encoder import best_device, load_transformer, token_states
from postlens.models.losses import label_loss

RANK = 32
LEARNING_RATE = 1e-3
STEP_TOKENS = 2800
STEPS_A_CHECKPOINT = 50
_BATCH_TOKENS = 560
_MARKED_HEADS = ("belonging", "burden")

# By source: how often a post is read, how many of its tokens at most, and its topic's weight.
_DIET = {
    "dreaddit": (3.0, 320, 0.1),
    "irf": (3.0, 400, 0.0),
    "sdcnl": (3.0, 240, 0.0),
    "reddit27": (1.3, 190, 0.4),
    "depsign": (1.3, 200, 0.0),
    "goemotions": (1.8, 64, 0.15),
    WRITTEN_POSTS: (4.0, 240, 0.3),
    WRITTEN_STATEMENTS: (5.0, 64, 0.6),
    WRITTEN_TAGS: (4.0, 64, 0.3),
}
_RARE_FORUMS = ("suicidewatch", "addiction", "alcoholism")


@dataclass(frozen=True)
class _Post:
    example: Example
    runs: list[list[int]]
    marked: list[np.ndarray]  # per run, (tokens, marked heads): inside the words that justify it

    @property
    def tokens(self) -> int:
        return sum(map(len, self.runs))


class _Tasks(nn.Module):
    """Throwaway heads. Beside the labels they learn each post's topic and IRF's marked words."""

    def __init__(self, width: int, topics: list[tuple[str, str]]) -> None:
        super().__init__()
        self.topics = topics
        self.attention = nn.Linear(width, 1)
        self.heads = nn.ModuleList(nn.Linear(width, label_count(card)) for card in CARDS.values())
        self.topic = nn.Linear(width, len(topics))
        self.marked = nn.Linear(width, len(_MARKED_HEADS))

    def forward(self, states: Tensor, posts: list[_Post]) -> Tensor:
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

        marked = np.concatenate([marks for post in posts for marks in post.marked])
        missed = functional.binary_cross_entropy_with_logits(
            self.marked(states), states.new_tensor(marked), reduction="none"
        )
        has_marks = states.new_tensor([example.source == "irf" for example in examples])
        total: Tensor = loss + 0.03 * missed.sum(1) @ has_marks[post_of_run[run_of_token]]
        return total

    def _topic_loss(self, pooled: Tensor, examples: list[Example]) -> Tensor:
        """Cross-entropy among the topics of each post's own source."""
        rivals = np.array([[source == e.source for source, _ in self.topics] for e in examples])
        named = np.array([[name in e.topic.split() for _, name in self.topics] for e in examples])
        truth = rivals & named
        weights = np.array([[_DIET[example.source][2]] for example in examples])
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
    attach_adapter(encoder, RANK)
    topics = sorted({(e.source, name) for e in examples for name in e.topic.split()})
    tasks = _Tasks(encoder.get_submodule("embeddings.word_embeddings").embedding_dim, topics)
    model = nn.ModuleList([encoder, tasks]).to(best_device())
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, LEARNING_RATE, weight_decay=0.01, fused=True)
    steps = list(_steps(examples, WindowTokenizer(folder), random.Random(seed)))
    checkpoint = Checkpoint(checkpoint_path, model, optimizer)
    first = checkpoint.resume()
    for step in tqdm(range(first, len(steps)), "Adapting the encoder", len(steps), initial=first):
        torch.manual_seed(seed + step)
        warm_then_decay(optimizer, LEARNING_RATE, step, len(steps))
        batch = [run for post in steps[step] for run in post.runs]
        optimizer.zero_grad()
        tasks(token_states(encoder, batch, _BATCH_TOKENS), steps[step]).backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        if (step + 1) % STEPS_A_CHECKPOINT == 0 or step == len(steps) - 1:
            checkpoint.save(step + 1)
    return adapter_tensors(encoder)


def _steps(
    examples: Sequence[Example], tokenizer: WindowTokenizer, chance: random.Random
) -> Iterator[list[_Post]]:
    """Steps of a fixed number of tokens. A post's readings are spread evenly over the run."""
    readings = []
    for example in examples:
        passes, most_tokens, _ = _DIET[example.source]
        passes *= 2 if example.topic in _RARE_FORUMS else 1
        post = _tokenized(example, tokenizer)
        for time in np.arange(chance.random(), passes) if post.runs else ():
            readings.append((time / passes, _excerpt(post, most_tokens, chance)))
    step: list[_Post] = []
    tokens = 0
    for _, post in sorted(readings, key=lambda reading: reading[0] + chance.gauss(0, 0.02)):
        step.append(post)
        tokens += post.tokens
        if tokens >= STEP_TOKENS:
            yield step
            step, tokens = [], 0


def _tokenized(example: Example, tokenizer: WindowTokenizer) -> _Post:
    text = example.text
    marks = np.zeros((len(text) + 1, len(_MARKED_HEADS)), bool)
    for column, head in enumerate(_MARKED_HEADS):
        if span := example.rationale_span(head):
            marks[slice(*span), column] = True
    spans = [
        (start + left, start + right)
        for start, end in split_sentences(text)
        for left, right in split_windows(text[start:end], split_words(text[start:end]))
    ]
    post = _Post(example, [], [])
    for (start, _), tokens in zip(spans, tokenizer([text[a:b] for a, b in spans]), strict=True):
        run = next(runs(tokens.ids))
        places = [start + left if right else -1 for left, right in tokens.offsets[: len(run)]]
        post.runs.append(run)
        post.marked.append(marks[places])
    return post


def _excerpt(post: _Post, most_tokens: int, chance: random.Random) -> _Post:
    """A long post's first sentence, its marked ones, and others at random until the limit."""
    order = sorted(
        range(len(post.runs)), key=lambda i: (i > 0 and not post.marked[i].any(), chance.random())
    )
    fits = np.cumsum([len(post.runs[index]) for index in order]) <= most_tokens
    kept = order[: max(1, int(fits.sum()))]
    return _Post(post.example, [post.runs[i] for i in kept], [post.marked[i] for i in kept])
