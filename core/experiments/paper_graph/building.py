"""From triplets to a graph that the network can read."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.experiments.paper_graph.triplets import Triplet
from postlens.core.experiments.paper_graph.wikipedia import Article
from postlens.core.knowledge.graph import Concept, Edge, KnowledgeGraph
from postlens.core.knowledge.relevance import Encode
from postlens.core.text.mentions import TAGS

LEAST_SIMILARITY = 0.5

LookUp = Callable[[Sequence[str]], dict[str, Article]]


def graph_from_triplets(
    triplets: Iterable[Triplet], symptoms: Sequence[str], encode: Encode, look_up: LookUp | None
) -> KnowledgeGraph:
    """Keep the triplets whose two ends are near a symptom. Only those ends reach `look_up`."""
    folded = (Triplet(*(part.lower() for part in triplet)) for triplet in triplets)
    counts = Counter(triplet for triplet in folded if triplet.head != triplet.tail)
    near = _near(_ends(counts), symptoms, encode)
    kept = {triplet: n for triplet, n in counts.items() if {triplet.head, triplet.tail} <= near}
    if not kept:
        raise PostlensError(
            f"None of the {len(counts)} triplets joins two entities near a symptom. "
            "Read more posts, give more symptoms, or check that the model writes REBEL's format."
        )
    names = _ends(kept)
    articles = look_up(names) if look_up else {}
    index = {name: position for position, name in enumerate(names)}
    central = (encode(list(TAGS)) @ encode(names).T).argmax(1).tolist()
    return KnowledgeGraph(
        tuple(_concept(name, articles.get(name)) for name in names),
        tuple(
            Edge(index[head], relation, index[tail], f"REBEL: found {count} times")
            for (head, relation, tail), count in sorted(kept.items())
        ),
        dict(zip(TAGS, central, strict=True)),
    )


def read_graph(path: Path) -> KnowledgeGraph:
    try:
        return KnowledgeGraph.from_dict(json.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError):
        raise PostlensError(
            f"{path} is not a knowledge graph. Write one with `postlens experiment graph`."
        ) from None


def _ends(triplets: Iterable[Triplet]) -> list[str]:
    return sorted({name for triplet in triplets for name in (triplet.head, triplet.tail)})


def _near(names: list[str], symptoms: Sequence[str], encode: Encode) -> set[str]:
    if not names:
        return set()
    nearest = (encode(names) @ encode(list(symptoms)).T).max(1)
    return {name for name, cosine in zip(names, nearest, strict=True) if cosine > LEAST_SIMILARITY}


def _concept(name: str, article: Article | None) -> Concept:
    source = f"Wikipedia: {article.title} (CC BY-SA 4.0)" if article else "REBEL"
    return Concept(name, article.summary if article else name, (name,), source, "entity")
