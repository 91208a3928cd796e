"""All the evidence on a bundle's explanations, from seeded samples of held-out posts."""

import random
from collections.abc import Sequence
from typing import Any

from tqdm import tqdm

from postlens.core.analyzer import Analyzer
from postlens.core.data.examples import Example
from postlens.core.evidence.faithfulness import measure_faithfulness
from postlens.core.evidence.rationales import measure_agreement
from postlens.core.evidence.word_ranks import rank_words

_EXPLAINED_PER_TESTED = 5


def gather_evidence(analyzer: Analyzer, held_out: Sequence[Example], posts: int) -> dict[str, Any]:
    """Faithfulness is tested on `posts` stressed posts, and the rest on ten times as many."""

    def sample(examples: list[Example], count: int) -> list[Example]:
        return random.Random(0).sample(examples, min(count, len(examples)))

    stressed = sample([example for example in held_out if example.labels.get("stress")], posts)
    faithfulness = measure_faithfulness(analyzer, "stress", [example.text for example in stressed])
    count = posts * _EXPLAINED_PER_TESTED
    marked = sample([example for example in held_out if example.rationales], count)
    varied = sample([example for example in held_out if example.source == "reddit27"], count)
    explained = []
    for example in tqdm(marked + varied, "Explaining"):
        reading = analyzer.read(example.text)
        explained += [(example, reading.explain(head, top_k=0)) for head in analyzer.bundle.heads]
    return {
        "faithfulness": faithfulness,
        "rationales": measure_agreement(explained),
        "words": rank_words(explained),
    }
