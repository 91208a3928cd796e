"""A CNN, recurrent networks, and any Hugging Face encoder fine-tuned."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from postlens.core.data.examples import Split
from postlens.core.errors import PostlensError
from postlens.core.experiments.measuring import measure
from postlens.core.experiments.sample import HELD_OUT, Task
from postlens.core.reading.terms import terms_of
from postlens.models.float_encoder import best_device

Texts = Mapping[Split, Sequence[str]]
Logits = dict[Split, np.ndarray]

KINDS = ("CNN", "LSTM", "BiLSTM", "GRU", "BiGRU")
MOST_WORDS = 64  # the paper's maximum length

_WIDTH = 64
_PADDING, _UNKNOWN = 0, 1
_MOST_TOKENS = 256


class WordNetwork(nn.Module):
    """Word vectors, a convolution or a recurrent layer, and each feature's maximum over words."""

    def __init__(self, kind: str, words: int, levels: int) -> None:
        super().__init__()
        self.vectors = nn.Embedding(words, _WIDTH, padding_idx=_PADDING)
        self.vectors.weight.data *= 0.1  # or a rare word's random start drowns what it learns
        two_way = kind.startswith("Bi")
        self.layer: nn.Module
        if kind == "CNN":
            self.layer = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        else:
            recurrent = nn.LSTM if kind.endswith("LSTM") else nn.GRU
            self.layer = recurrent(_WIDTH, _WIDTH, batch_first=True, bidirectional=two_way)
        self.output = nn.Sequential(nn.Dropout(0.4), nn.Linear(_WIDTH * (1 + two_way), levels))

    def forward(self, words: Tensor) -> Tensor:
        vectors = self.vectors(words)
        if isinstance(self.layer, nn.Conv1d):
            states = self.layer(vectors.mT).mT.relu()
        else:
            states, _ = self.layer(vectors)
        logits: Tensor = self.output(states.masked_fill(words[:, :, None] == _PADDING, -1).amax(1))
        return logits


def from_scratch(kind: str, epochs: int, task: Task, texts: Texts, seed: int) -> Logits:
    words = {split: list(map(_words, posts)) for split, posts in texts.items()}
    counts = Counter(word for post in words["train"] for word in post)
    known = [word for word, count in counts.items() if count > 1]
    numbers = {word: number for number, word in enumerate(known, _UNKNOWN + 1)}

    def numbered(post: list[str]) -> list[int]:
        return [numbers.get(word, _UNKNOWN) for word in post] + [_PADDING] * (
            MOST_WORDS - len(post)
        )

    inputs = {split: torch.tensor(list(map(numbered, posts))) for split, posts in words.items()}
    torch.manual_seed(seed)
    model = WordNetwork(kind, _UNKNOWN + 1 + len(known), task.levels)
    return _fit(model, lambda split, rows: model(inputs[split][rows]), task, epochs, 64, 3e-3)


def fine_tuned(name: str, epochs: int, task: Task, texts: Texts, seed: int) -> Logits:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.manual_seed(seed)
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSequenceClassification.from_pretrained(
            name, num_labels=task.levels, ignore_mismatched_sizes=True, dtype=torch.float32
        ).to(best_device())
    except (OSError, ValueError) as error:
        raise PostlensError(
            f"Could not load the encoder {name} ({type(error).__name__}). Check its name or "
            "folder. A gated model, such as MentalBERT, needs HF_TOKEN to be set."
        ) from None

    def forward(split: Split, rows: Tensor) -> Any:
        posts = [texts[split][row] for row in rows.tolist()]
        tokens = tokenizer(
            posts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
        )
        return model(**tokens.to(model.device)).logits.cpu()

    return _fit(model, forward, task, epochs, 16, 3e-5)


def _fit(
    model: nn.Module,
    forward: Callable[[Split, Tensor], Tensor],
    task: Task,
    epochs: int,
    batch_posts: int,
    learning_rate: float,
) -> Logits:
    """The held-out logits of the epoch with the best validation AUROC."""
    optimizer = torch.optim.AdamW(model.parameters(), learning_rate, fused=True)
    labels = torch.from_numpy(task.labels["train"])

    @torch.no_grad()
    def logits(split: Split) -> np.ndarray:
        batches = torch.arange(len(task.labels[split])).split(4 * batch_posts)
        return torch.cat([forward(split, rows) for rows in batches]).numpy()

    by_epoch = []
    for _ in range(epochs):
        model.train()
        for rows in torch.randperm(len(labels)).split(batch_posts):
            optimizer.zero_grad()
            functional.cross_entropy(forward("train", rows), labels[rows]).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        model.eval()
        by_epoch.append({split: logits(split) for split in HELD_OUT})
    return max(by_epoch, key=lambda found: measure(task, found)["validation"]["auroc"])


def _words(text: str) -> list[str]:
    return [term for term in terms_of(text) if " " not in term][:MOST_WORDS]
