import json
import re

import networkx as nx

from postlens.core.knowledge.entries import read_entries, spell_out
from postlens.core.knowledge.graph import MODEL_WRITTEN, KnowledgeGraph
from postlens.core.text.mentions import TAGS

GRAPH = KnowledgeGraph.default()
NAMES = [concept.name for concept in GRAPH.concepts]


def test_survives_json():
    assert KnowledgeGraph.from_dict(json.loads(json.dumps(GRAPH.to_dict()))) == GRAPH
    assert KnowledgeGraph.from_dict(json.loads(GRAPH.to_json())) == GRAPH


def test_each_tag_has_its_own_concept():
    assert set(GRAPH.tag_concepts) == set(TAGS)
    assert len(set(GRAPH.tag_concepts.values())) == len(TAGS)
    assert NAMES[GRAPH.tag_concepts["suicidal"]] == "suicidal thoughts"


def test_is_connected_without_loops_repeats_or_giant_hubs():
    network = nx.Graph((edge.source, edge.target) for edge in GRAPH.edges)
    assert set(network) == set(range(len(NAMES)))
    assert nx.is_connected(network)
    assert nx.number_of_selfloops(network) == 0
    assert network.number_of_edges() == len(GRAPH.edges)
    assert max(degree for _, degree in network.degree) <= 20


def test_no_concept_is_a_kind_of_itself():
    kinds = nx.DiGraph((e.source, e.target) for e in GRAPH.edges if e.relation == "is a kind of")
    assert nx.is_directed_acyclic_graph(kinds)


def test_each_edge_names_its_source():
    source = re.compile(
        r"model-written|PHQ-9: item [1-9]|[\w ]+ Ontology: \w+:\d+ is a \w+:\d+"
        r"|training corpus: \d+ posts, at least [\d.]+ times chance"
    )
    assert [edge for edge in GRAPH.edges if not source.fullmatch(edge.provenance)] == []


def test_all_nine_phq9_items_are_present():
    items = {edge.provenance for edge in GRAPH.edges if edge.provenance.startswith("PHQ-9")}
    assert len(items) == 9


def test_was_rebuilt_after_the_entries_last_changed():
    entries = read_entries()
    assert [(c.name, c.summary, c.cues, c.exceptions) for c in GRAPH.concepts] == [
        (e.name, e.summary, spell_out(e.cues), spell_out(e.exceptions)) for e in entries
    ]
    written = {
        (entry.name, relation, target)
        for entry in entries
        for relation, targets in entry.relations.items()
        for target in targets
    }
    built = {(NAMES[e.source], e.relation, NAMES[e.target]): e.provenance for e in GRAPH.edges}
    assert {edge for edge, source in built.items() if source == MODEL_WRITTEN} <= written
    assert {frozenset(edge[::2]) for edge in written} <= {frozenset(edge[::2]) for edge in built}
