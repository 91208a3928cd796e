from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.knowledge.linking import Link, Linker

GRAPH = KnowledgeGraph.default()
LINKER = Linker(GRAPH)


def linked(sentence):
    return {
        sentence[k.start : k.end]: GRAPH.concepts[k.concept].name for k in LINKER.find(sentence)
    }


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I lie awake and then I panic.", {"lie awake": "insomnia", "panic": "panic"}),
        ("I stopped eating.", {"stopped eating": "loss of appetite"}),
        ("She lay awake, panicking", {"lay awake": "insomnia", "panicking": "panic"}),
        ("Two PANIC ATTACKS today", {"PANIC ATTACKS": "panic attack"}),
        ("I feel so completely empty", {"feel so completely empty": "emptiness"}),
        ("my self-esteem", {"self-esteem": "low self-esteem"}),
        ("İİ 😞 they call it 'burnout'", {"burnout": "burnout"}),
        ("_lonely_ and **tired**", {"lonely": "loneliness", "tired": "fatigue"}),
        ("I have no reason to live", {"no reason to live": "wish to be dead"}),
        ("She is my reason to live", {"reason to live": "reasons for living"}),
        ("I tried to kill myself", {"tried to kill myself": "suicide attempt"}),
    ],
)
def test_links_the_writers_own_words(sentence, expected):
    assert linked(sentence) == expected


@pytest.mark.parametrize("cannot", ["can't", "can’t", "cant", "CANNOT", "can not", "couldn't"])
def test_contractions_are_alike(cannot):
    assert linked(f"I {cannot} sleep") == {f"{cannot} sleep": "insomnia"}


@pytest.mark.parametrize(
    "sentence",
    [
        "",
        "Beat the eggs, cut the butter into the flour, add the wine and let the pot rest.",
        "The Great Depression came before the bridge's stress test.",
        "I'm afraid we are sold out, but no worries.",
        "We ran 10 kms and got fired up.",
        "I can't. Sleep is what the cat does.",
        "It was their fault that the saddle broke.",
    ],
)
def test_everyday_text_links_nothing(sentence):
    assert linked(sentence) == {}


def test_every_cue_links_its_own_concept_and_no_exception_links():
    for index, concept in enumerate(GRAPH.concepts):
        for cue in concept.cues:
            assert LINKER.find(cue) == [Link(index, 0, len(cue))], cue
        for exception in concept.exceptions:
            assert LINKER.find(exception) == [], exception


def test_a_run_of_fillers_ends_a_cue():
    assert linked("feel " + "so " * 50_000 + "empty") == {}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=6) | st.sampled_from(["can’t", "sleep", "panic", "so", "İ"])))
def test_spans_are_ordered_and_link_the_same_on_their_own(words):
    sentence = " ".join(words)
    links = LINKER.find(sentence)
    assert all(left.end <= right.start for left, right in pairwise(links))
    for link in links:
        alone = LINKER.find(sentence[link.start : link.end])
        assert alone == [Link(link.concept, 0, link.end - link.start)]
