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
from postlens.core.training.head_fitting import Implied, LabelledFeatures, fit_head
from postlens.core.training.prepared import Prepared, prepare, word_count
from postlens.core.training.shared_layers import Recipe, train_edge_scorer, train_shared_layers
from postlens.core.training.shipped_heads import CARDS, SUICIDE_SENSITIVITY
from postlens.core.training.targets import targets_of
from postlens.models.bundle import Bundle, Tensors
from postlens.models.heads import Features, Head
from postlens.models.int8_encoder import Int8Encoder, supports_int8

_RANGE_POSTS = 600
_LEAST_WEIGHT = 0.05  # lighter labels are many, and change nothing
# Implied labels cost TF-IDF some AUROC. These heads pay it, not to take comfort for crisis
# or to rate a plainly suicidal post as mild.
_URGENT_HEADS, _TERM_SHARE = ("suicide", "severity", "depression"), 0.7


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
        tensors = [one.tobytes().hex() for _, one in sorted((self.adapter | self.ranges).items())]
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
    train_shared_layers(network, data, recipe, _checkpoint(f"network-{key}"))
    train_edge_scorer(network, data, recipe.seed)
    features = data.features(network, range(len(data.examples)))
    words = np.array([word_count(post) for post in data.windows])
    heads = {
        name: fit_shipped_head(name, data.examples, features, words)
        for name in tqdm(recipe.heads, "Fitting the heads")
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


def fit_shipped_head(
    name: str, examples: Sequence[Example], features: Features, words: np.ndarray
) -> Head:
    own = np.array([name in example.labels for example in examples])
    splits, sources = np.array([(example.split, example.source) for example in examples]).T
    labels, weights = (part[:, 0].numpy() for part in targets_of(examples, [name]))
    labelled = LabelledFeatures(
        features.rows(own), labels[own], splits[own], words[own], sources[own]
    )
    further = ~own & (splits == "train") & (weights >= _LEAST_WEIGHT)
    term_share = _TERM_SHARE if name in _URGENT_HEADS else 0.0
    implied = Implied(features.rows(further), labels[further], weights[further], term_share)
    sensitivity = SUICIDE_SENSITIVITY if name == "suicide" else None
    return fit_head(CARDS[name], labelled, sensitivity, implied)


def _checkpoint(name: str) -> Path:
    return cache_folder() / "checkpoints" / f"{name}.pt"


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
