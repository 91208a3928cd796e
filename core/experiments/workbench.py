"""What all experiments share: one sample, read once, and a store of finished runs."""

import hashlib
import json
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from torch import Tensor

from postlens.core.data.examples import Example
from postlens.core.data.written_sets import load_written
from postlens.core.encoding.download import DEFAULT_ENCODER, DEFAULT_REVISION
from postlens.core.experiments.presets import Settings
from postlens.core.experiments.results import write_whole
from postlens.core.experiments.sample import Scale, Task, ordered_rows
from postlens.core.experiments.word_vectors import (
    load_fasttext,
    with_mentions_alone,
    with_word_vectors,
)
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.paths import cache_folder
from postlens.core.tags.pmi import PmiTable
from postlens.core.training.forward import training_posts
from postlens.core.training.pipeline import EncoderChoice, choose_encoder
from postlens.core.training.prepared import Prepared
from postlens.models.network import Network

_RANGE_HEADS = ("stress", "concern", "depression")
_RANGE_POSTS = 30  # of each


@dataclass
class Workbench:
    examples: list[Example]
    scale: Scale
    fasttext: Path | None = None
    graph: KnowledgeGraph | None = None
    _tasks: dict[tuple[str, int | None], Task] = field(default_factory=dict, init=False)

    @property
    def seeds(self) -> range:
        return range(self.scale.seeds)

    @cached_property
    def data(self) -> Prepared:
        """Read only when a run is missing. The written sentences teach the tagger alone."""
        vectors = load_fasttext(self.fasttext) if self.fasttext else None
        data = self._encoder().prepare([*self.examples, *load_written()], 0, self.graph)
        return with_word_vectors(data, vectors) if vectors else data

    @cached_property
    def pmi(self) -> Callable[[float, bool], PmiTable]:
        """By δ, and whether in the paper's form."""
        return cache(self.data.pmi)

    def data_for(self, settings: Settings) -> Prepared:
        return self.data if settings["word_level"] else self._wordless

    def task(self, head: str, most_train: int | None = None) -> Task:
        """Its rows are those of `data`."""
        if (head, most_train) not in self._tasks:
            self._tasks[head, most_train] = Task.of(
                self.data.examples, head, self.scale, most_train
            )
        return self._tasks[head, most_train]

    def network(self, settings: Settings, seed: int) -> Network:
        flags = dict(settings)
        pmi = self.pmi(flags.pop("delta"), flags.pop("paper_pmi"))
        torch.manual_seed(seed)
        return self.data.new_network(replace(self.data.config(), **flags), pmi)

    def stored(self, label: str, settings: Settings, run: Callable[[], Any]) -> Any:
        """What `run` gives, from the store if these settings have been run on this sample."""
        path = cache_folder() / "experiments" / f"{_digest([self._identity, settings])}.json"
        if not path.exists():
            start = time.monotonic()
            write_whole(path, json.dumps(run()))
            print(f"{label}: {time.monotonic() - start:.0f} s", file=sys.stderr)
        return json.loads(path.read_bytes())

    def method(self, heads: Sequence[str], most_train: int | None = None) -> str:
        sizes = "; ".join(Task.of(self.examples, h, self.scale, most_train).size for h in heads)
        extras = [
            *([f"Word vectors come from {self.fasttext.name}."] if self.fasttext else []),
            *(["The knowledge graph comes from a file."] if self.graph else []),
        ]
        return " ".join(
            [
                f"Mean ± standard deviation over {self.scale.seeds} seeds.",
                f"Posts for training / validation / test: {sizes}.",
                *extras,
            ]
        )

    @cached_property
    def _wordless(self) -> Prepared:
        return with_mentions_alone(self.data)

    @cached_property
    def _identity(self) -> str:
        posts = [(example.text, example.split, example.labels) for example in self.examples]
        scale = asdict(self.scale) | {"seeds": None}  # more seeds add to the runs already made
        vectors = self.fasttext and [self.fasttext.name, self.fasttext.stat().st_size]
        return _digest([posts, scale, vectors, self.graph and self.graph.to_dict()])

    def _encoder(self) -> EncoderChoice:
        """Unadapted, since the shipped one has seen every task.

        Its int8 ranges are kept, because they name the store of encodings.
        """
        path = cache_folder() / "experiments" / f"ranges-{DEFAULT_REVISION}.safetensors"
        if not path.exists():
            posts = [
                self.examples[row]
                for head in _RANGE_HEADS
                for row in ordered_rows(self.examples, head, "train")[:_RANGE_POSTS]
            ]
            choice = choose_encoder(DEFAULT_ENCODER, DEFAULT_REVISION, posts, adapt=False, seed=0)
            path.parent.mkdir(parents=True, exist_ok=True)
            save_file(choice.ranges, path)
        return EncoderChoice(DEFAULT_ENCODER, DEFAULT_REVISION, {}, load_file(path))


def post_vectors(data: Prepared, network: Any, rows: np.ndarray) -> Tensor:
    """What heads read, with gradients."""
    vectors: Tensor = network(training_posts(network, data, rows.tolist())).joined()
    return vectors


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
