"""The corpus, read once with a given encoder: all that training a network needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from postlens.core.data.examples import Example
from postlens.core.encoding.encoder import Encoder
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.reading.scorer import Scorer
from postlens.core.reading.terms import Vocabulary, terms_of
from postlens.core.reading.windows import RuleReader, SentenceReader, Window
from postlens.core.tags.pmi import DELTA, PmiTable, tags_in_order
from postlens.core.text.document import Document
from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import CONTEXTS, TAGS
from postlens.core.text.sentences import Utterance
from postlens.core.training.encodings import cached_encodings
from postlens.core.training.tagger_fitting import fit_tagger
from postlens.models.config import NetworkConfig
from postlens.models.heads import Features
from postlens.models.network import Network

_POSTS_A_CALL = 256


@dataclass(frozen=True)
class Prepared:
    examples: list[Example]
    windows: list[list[Window]]  # each example's
    reader: SentenceReader
    summaries: np.ndarray  # each concept's, encoded

    def config(self) -> NetworkConfig:
        graph = self.reader.rules.graph
        return NetworkConfig(
            width=self.summaries.shape[1],
            word_width=self.windows[0][0].encoding.words.shape[1],
            tags=len(TAGS),
            contexts=len(CONTEXTS),
            concepts=len(graph.concepts),
            edges=len(graph.edges),
            relations=len({edge.relation for edge in graph.edges}),
        )

    def pmi(self, delta: float = DELTA, paper: bool = False) -> PmiTable:
        posts = self._training_posts()
        orders = [
            tuple(dict.fromkeys(tag for window in post for tag in tags_in_order(window.mentions)))
            for post in posts
        ]
        return PmiTable.fit(orders, [word_count(post) for post in posts], delta, paper)

    def new_network(self, config: NetworkConfig, pmi: PmiTable) -> Network:
        """An untrained network, with what it takes from the corpus and the graph filled in."""
        network, edges = Network(config), self.reader.rules.graph.edges
        posts = self._training_posts()
        held = [{mention.tag for window in post for mention in window.mentions} for post in posts]
        holders = torch.tensor([sum(tag in tags for tags in held) for tag in TAGS])
        network.tags.tag_idf.copy_(1 + ((1 + len(posts)) / (1 + holders)).log())
        network.tags.pmi.copy_(torch.from_numpy(pmi.edge_weights()))
        relations = sorted({edge.relation for edge in edges})
        knowledge = network.knowledge
        knowledge.summaries.copy_(torch.from_numpy(self.summaries - self.summaries.mean(0)))
        knowledge.ends.copy_(torch.tensor([[edge.source, edge.target] for edge in edges]).T)
        knowledge.relation.copy_(torch.tensor([relations.index(edge.relation) for edge in edges]))
        return network

    def features(self, network: Network, rows: Sequence[int]) -> Features:
        """By the same path as a user's post."""
        scorer = Scorer(network.eval(), self.reader.vocabulary)
        batches = (rows[at : at + _POSTS_A_CALL] for at in range(0, len(rows), _POSTS_A_CALL))
        return Features.joined(
            [scorer.features([self.windows[r] for r in batch]) for batch in batches]
        )

    def _training_posts(self) -> list[list[Window]]:
        return [w for e, w in zip(self.examples, self.windows, strict=True) if _is_training_post(e)]


def prepare(
    examples: Sequence[Example],
    encoder: Encoder,
    cache: Path,
    seed: int,
    graph: KnowledgeGraph | None = None,
) -> Prepared:
    """Encode the examples, fit the tagger and vocabulary on the training ones, and read them."""
    rules = RuleReader(Lexicon.default(), graph or KnowledgeGraph.default())
    sentences = [Document.of(example.text).utterances for example in examples]
    examples = [example for example, some in zip(examples, sentences, strict=True) if some]
    sentences = [some for some in sentences if some]
    read = rules(sentence for some in tqdm(sentences, "Applying rules") for sentence in some)
    windows = [[window for sentence in some for window in read[sentence]] for some in sentences]
    encodings = cached_encodings(encoder, (w.utterance for post in windows for w in post), cache)
    terms = [
        [term for window in post for term in terms_of(window.utterance.text)]
        for example, post in zip(examples, windows, strict=True)
        if example.split == "train"
    ]
    vocabulary = Vocabulary.fit(terms, NetworkConfig.svd, seed)
    reader = SentenceReader(rules, fit_tagger(examples, windows, encodings, seed), vocabulary)
    reader.complete(read, lambda wanted: [encodings[window] for window in wanted])
    summaries = encoder([Utterance(f"{c.name}: {c.summary}") for c in rules.graph.concepts])
    return Prepared(examples, windows, reader, np.stack([one.vector for one in summaries]))


def word_count(windows: Sequence[Window]) -> int:
    return sum(len(window.words) for window in windows)


def _is_training_post(example: Example) -> bool:
    """Real posts only: one-line comments and invented texts say nothing of order."""
    return example.split == "train" and not example.source.startswith(("goemotions", "written"))
