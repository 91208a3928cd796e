"""From the data sets to a bundle. Each stage is cached, so a stopped run goes on where it was."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from postlens.core.data.examples import Example
from postlens.core.encoding.download import encoder_folder
from postlens.core.encoding.encoder import Encoder
from postlens.core.encoding.tokens import WindowTokenizer, runs
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.paths import cache_folder
from postlens.core.text.document import Document
from postlens.core.training.adaptation import adapt_encoder
from postlens.core.training.head_fitting import LabelledFeatures, Linear, fit_head
from postlens.core.training.prepared import Prepared, prepare, word_count
from postlens.core.training.shared_layers import Recipe, train_edge_scorer, train_shared_layers
from postlens.core.training.shipped_heads import CARDS, SUICIDE_SENSITIVITY
from postlens.models.bundle import Bundle, Tensors
from postlens.models.heads import Head
from postlens.models.int8_encoder import Int8Encoder, supports_int8
from postlens.models.network import Network

_RANGE_POSTS = 600


@dataclass(frozen=True)
class EncoderChoice:
    name: str
    revision: str | None
    adapter: Tensors
    ranges: Tensors  # empty for an encoder that stays in float32

    def prepare(
        self, examples: Sequence[Example], seed: int, graph: KnowledgeGraph | None = None
    ) -> Prepared:
        encoder = Encoder(encoder_folder(self.name, self.revision), self.adapter, self.ranges)
        return prepare(examples, encoder, cache_folder() / "encodings" / self.key, seed, graph)

    @property
    def key(self) -> str:
        tensors = [array.tobytes().hex() for array in (self.adapter | self.ranges).values()]
        return _digest([self.name, self.revision, tensors])


def choose_encoder(
    name: str, revision: str | None, examples: Sequence[Example], adapt: bool, seed: int
) -> EncoderChoice:
    """Adapt the encoder if asked, and measure what running it in int8 needs."""
    folder = encoder_folder(name, revision)
    training = [example for example in examples if example.split == "train"]
    adapter: Tensors = {}
    if adapt:
        key = _digest([name, revision, seed, [(e.text, e.labels, e.topic) for e in training]])
        adapter = adapt_encoder(folder, training, _checkpoint(f"adapter-{key}"), seed)
    ranges: Tensors = {}
    if supports_int8(folder):
        sample = random.Random(seed).sample(training, min(len(training), _RANGE_POSTS))
        sentences = [s.text for example in sample for s in Document.of(example.text).utterances]
        ids = [run for tokens in WindowTokenizer(folder)(sentences) for run in runs(tokens.ids)]
        ranges = Int8Encoder(folder, adapter, None).measure_ranges(ids)
    return EncoderChoice(name, revision, adapter, ranges)


def train_bundle(choice: EncoderChoice, data: Prepared, recipe: Recipe) -> Bundle:
    reader, pmi = data.reader, data.pmi()
    tables = {
        "lexicon": reader.rules.lexicon.to_dict(),
        "knowledge": reader.rules.graph.to_dict(),
        "vocabulary": reader.vocabulary.terms,
        "pmi": pmi.to_dict(),
    }
    torch.manual_seed(recipe.seed)
    network = data.new_network(data.config(), pmi)
    taught = [(example.text, example.labels, example.split) for example in data.examples]
    tagger = [array.round(3).tolist() for array in vars(reader.tagger).values()]
    key = _digest([choice.key, taught, tagger, tables, vars(recipe), vars(network.config)])
    classifiers = train_shared_layers(network, data, recipe, _checkpoint(f"network-{key}"))
    train_edge_scorer(network, data, recipe.seed)
    heads = {
        name: fit_shipped_head(name, network, data, classifier)
        for name, classifier in tqdm(classifiers.items(), "Calibrating")
    }
    tables["network"], weights = network.stored()
    tensors = {
        "adapter": choice.adapter,
        "ranges": choice.ranges,
        "tagger": vars(reader.tagger),
        "terms": reader.vocabulary.tensors(),
        "network": weights,
    }
    return Bundle({"name": choice.name, "revision": choice.revision}, heads, tensors, tables)


def fit_shipped_head(name: str, network: Network, data: Prepared, classifier: Linear) -> Head:
    rows = [row for row, example in enumerate(data.examples) if name in example.labels]
    examples = [data.examples[row] for row in rows]
    labelled = LabelledFeatures(
        data.features(network, rows),
        np.array([example.labels[name] for example in examples]),
        np.array([example.split for example in examples]),
        np.array([word_count(data.windows[row]) for row in rows]),
        np.array([example.source for example in examples]),
    )
    sensitivity = SUICIDE_SENSITIVITY if name == "suicide" else None
    return fit_head(CARDS[name], labelled, sensitivity, classifier)


def _checkpoint(name: str) -> Path:
    return cache_folder() / "checkpoints" / f"{name}.pt"


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
