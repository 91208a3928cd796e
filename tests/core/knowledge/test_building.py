import pytest

from postlens.core.data.examples import Example
from postlens.core.errors import PostlensError
from postlens.core.knowledge.building import PHQ9_CONCEPT, build_graph
from postlens.core.knowledge.entries import Entry
from postlens.core.knowledge.graph import MODEL_WRITTEN, Edge
from postlens.core.knowledge.ontologies import Term

TERMS = {
    "SYMP:1": Term("bad sleep", ()),
    "SYMP:2": Term("too little sleep", ("SYMP:1",)),
    "SYMP:3": Term("insomnia", ("SYMP:2",)),
}
ENTRIES = [
    Entry("sleep", "sleep", "", ["slumber"], terms=["SYMP:1"], tag="sleep"),
    Entry("insomnia", "sleep", "", ["awake"], terms=["SYMP:3"], phq9_item=3),
    Entry(PHQ9_CONCEPT, "condition", "", ["mdd"]),
    Entry("debt", "money", "", ["owe"], relations={"can lead to": ["insomnia"]}),
]


def posts(texts, split="train"):
    return [Example(text, "invented", split, {}) for text in texts]


BACKGROUND = posts(f"a plain post {number}" for number in range(400))
TOGETHER = [f"mdd and owing {number}" for number in range(20)]


def test_each_source_gives_its_edge():
    graph = build_graph(ENTRIES, TERMS, set(TERMS), BACKGROUND + posts(TOGETHER))
    assert graph.edges == (
        Edge(1, "is a kind of", 0, "Symptom Ontology: SYMP:3 is a SYMP:1"),
        Edge(1, "can be a symptom of", 2, "PHQ-9: item 3"),
        Edge(3, "can lead to", 1, MODEL_WRITTEN),
        # Six pairs share the 5%, which puts the bound of 20 at 10.9; 20 * 20 / 420 are expected.
        Edge(
            2, "is often mentioned with", 3, "training corpus: 20 posts, at least 11.4 times chance"
        ),
    )
    assert graph.tag_concepts == {"sleep": 0}
    assert graph.concepts[1].source == "Symptom Ontology SYMP:3 (insomnia)"


def test_a_term_far_from_the_phq9_gives_no_source_and_no_edge():
    graph = build_graph(ENTRIES, TERMS, {"SYMP:1"}, BACKGROUND)
    assert graph.concepts[1].source == MODEL_WRITTEN
    assert "is a kind of" not in {edge.relation for edge in graph.edges}


@pytest.mark.parametrize(
    "ignored", [posts(TOGETHER, "validation"), posts(TOGETHER, "test"), posts(TOGETHER[:1] * 20)]
)
def test_held_out_and_repeated_posts_give_no_edge(ignored):
    graph = build_graph(ENTRIES, TERMS, set(TERMS), BACKGROUND + ignored)
    assert "is often mentioned with" not in {edge.relation for edge in graph.edges}


def test_an_unknown_term_is_named():
    with pytest.raises(PostlensError, match="'sleep' names SYMP:1"):
        build_graph(ENTRIES, {}, set(), BACKGROUND)
