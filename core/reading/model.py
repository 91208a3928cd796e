"""A bundle's parts, ready to run."""

from dataclasses import dataclass

import numpy as np

from postlens.core.encoding.download import encoder_folder
from postlens.core.encoding.encoder import Encoder
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.reading.scorer import Scorer
from postlens.core.reading.terms import Vocabulary
from postlens.core.reading.windows import RuleReader, SentenceReader
from postlens.core.tags.pmi import PmiTable
from postlens.core.tags.tagger import SemanticTagger
from postlens.core.text.lexicon import Lexicon
from postlens.models.bundle import Bundle
from postlens.models.heads import Features
from postlens.models.network import Network


@dataclass(frozen=True)
class Model:
    bundle: Bundle
    encoder: Encoder
    reader: SentenceReader
    scorer: Scorer
    pmi: PmiTable

    @classmethod
    def of(cls, bundle: Bundle, threads: int | None = None) -> "Model":
        tables, tensors = bundle.tables, bundle.tensors
        folder = encoder_folder(bundle.encoder["name"], bundle.encoder["revision"])
        vocabulary = Vocabulary(tables["vocabulary"], **tensors["terms"])
        graph = KnowledgeGraph.from_dict(tables["knowledge"])
        rules = RuleReader(Lexicon.from_dict(tables["lexicon"]), graph)
        return cls(
            bundle,
            Encoder(folder, tensors["adapter"], tensors["ranges"], threads),
            SentenceReader(rules, SemanticTagger(**tensors["tagger"]), vocabulary),
            Scorer(Network.restore(tables["network"], tensors["network"]), vocabulary),
            PmiTable.from_dict(tables["pmi"]),
        )

    def log_odds(self, features: Features) -> np.ndarray:
        """A column for each head."""
        return np.stack([head.log_odds(features) for head in self.bundle.heads.values()], 1)
