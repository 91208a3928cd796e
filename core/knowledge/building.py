"""Join the written entries, the ontologies, the PHQ-9 and the training posts into one graph."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from postlens.core.data.examples import Example, english_key
from postlens.core.errors import PostlensError
from postlens.core.knowledge.comention import comentions
from postlens.core.knowledge.entries import Entry, spell_out
from postlens.core.knowledge.graph import MODEL_WRITTEN, Concept, Edge, KnowledgeGraph
from postlens.core.knowledge.linking import Linker
from postlens.core.knowledge.ontologies import Term, ontology_of

PHQ9_CONCEPT = "major depressive disorder"
MOST_COMENTIONS = 3  # for one concept
FULL_DEGREE = 12  # a concept with this many edges takes no co-mention


def build_graph(
    entries: list[Entry], terms: dict[str, Term], relevant: set[str], corpus: Iterable[Example]
) -> KnowledgeGraph:
    """A pair of concepts gets one edge, from the first source that relates them."""
    for entry in entries:
        if unknown := sorted(set(entry.terms) - terms.keys()):
            raise PostlensError(
                f"The concept {entry.name!r} names {unknown[0]}, which the ontologies lack. "
                "Correct the id, or download the ontologies again."
            )
    entries = [replace(e, terms=[term for term in e.terms if term in relevant]) for e in entries]
    index = {entry.name: position for position, entry in enumerate(entries)}
    edges: dict[frozenset[int], Edge] = {}
    for edge in (
        *_ontology_edges(entries, terms),
        *_phq9_edges(entries, index),
        *_written_edges(entries, index),
    ):
        edges.setdefault(frozenset((edge.source, edge.target)), edge)
    graph = KnowledgeGraph(
        concepts=tuple(_concept(entry, terms) for entry in entries),
        edges=tuple(edges.values()),
        tag_concepts={entry.tag: index[entry.name] for entry in entries if entry.tag},
    )
    return replace(graph, edges=(*graph.edges, *_corpus_edges(graph, corpus)))


def _concept(entry: Entry, terms: dict[str, Term]) -> Concept:
    sources = (f"{ontology_of(term)} {term} ({terms[term].label})" for term in entry.terms)
    return Concept(
        name=entry.name,
        summary=entry.summary,
        cues=spell_out(entry.cues),
        source="; ".join(sources) or MODEL_WRITTEN,
        kind=entry.kind,
        exceptions=spell_out(entry.exceptions),
    )


def _ontology_edges(entries: list[Entry], terms: dict[str, Term]) -> Iterator[Edge]:
    """Join each concept to its nearest ancestors that are concepts too."""
    concept_of = {term: position for position, entry in enumerate(entries) for term in entry.terms}

    def nearest_ancestors(term: str) -> Iterator[str]:
        for parent in terms[term].parents if term in terms else ():
            yield from [parent] if parent in concept_of else nearest_ancestors(parent)

    for term, concept in concept_of.items():
        for ancestor in nearest_ancestors(term):
            if concept_of[ancestor] != concept:
                provenance = f"{ontology_of(term)}: {term} is a {ancestor}"
                yield Edge(concept, "is a kind of", concept_of[ancestor], provenance)


def _phq9_edges(entries: list[Entry], index: dict[str, int]) -> Iterator[Edge]:
    for position, entry in enumerate(entries):
        if entry.phq9_item:
            provenance = f"PHQ-9: item {entry.phq9_item}"
            yield Edge(position, "can be a symptom of", index[PHQ9_CONCEPT], provenance)


def _written_edges(entries: list[Entry], index: dict[str, int]) -> Iterator[Edge]:
    for position, entry in enumerate(entries):
        for relation, targets in entry.relations.items():
            yield from (Edge(position, relation, index[name], MODEL_WRITTEN) for name in targets)


def _corpus_edges(graph: KnowledgeGraph, corpus: Iterable[Example]) -> Iterator[Edge]:
    # Several sets hold the same post, which must count once.
    posts = {english_key(e.text): e.text for e in corpus if e.split == "train"}.values()
    linker = Linker(graph)
    mentioned = np.zeros((len(posts), len(graph.concepts)), dtype=bool)
    for row, post in zip(mentioned, posts, strict=True):
        row[[link.concept for link in linker.find(post)]] = True

    joined = {frozenset((edge.source, edge.target)) for edge in graph.edges}
    degree = Counter(concept for ends in joined for concept in ends)
    room = [min(MOST_COMENTIONS, FULL_DEGREE - degree[c]) for c in range(len(graph.concepts))]
    for pair in comentions(mentioned, np.array([len(post.split()) for post in posts])):
        ends = frozenset((pair.rarer, pair.commoner))
        if ends not in joined and all(room[concept] > 0 for concept in ends):
            for concept in ends:
                room[concept] -= 1
            provenance = (
                f"training corpus: {pair.posts} posts, at least {pair.least_ratio} times chance"
            )
            yield Edge(pair.rarer, "is often mentioned with", pair.commoner, provenance)
