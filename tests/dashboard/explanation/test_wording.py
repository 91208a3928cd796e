import math
from dataclasses import replace

import pytest

from postlens.core.records import (
    Assessment,
    Coverage,
    Explanation,
    HeadScore,
    SpanWeight,
    Statement,
    SubgraphEdge,
)
from postlens.core.text.mentions import CONTEXTS, Mention
from postlens.core.training.shipped_heads import CARDS
from postlens.dashboard.explanation import heat, wording


def assessed(score=0.1, level="minimal", flagged=False, context=None):
    statements = [Statement(0, 1, context, Mention("suicidal", 0, 1, context))] if context else []
    heads = {"severity": HeadScore(score, flagged, 0.5, {}, level)}
    return Assessment("assessed", None, heads, (), tuple(statements), Coverage(3, 1), "version")


@pytest.mark.parametrize("context", CONTEXTS)
def test_no_reassuring_level_is_named_beside_a_statement(context):
    named = [
        assessed(level=level, context=context).headline_level(CARDS["severity"])
        for level in CARDS["severity"].levels
    ]
    assert named == [None, None, "moderate", "severe"]


def test_a_mild_level_is_named_only_when_nothing_contradicts_it():
    assert assessed().headline_level(CARDS["severity"]) == "minimal"
    assert assessed(flagged=True).headline_level(CARDS["severity"]) is None


def test_a_score_never_reads_as_certain():
    assert [wording.score(value) for value in (0, 0.812, 1)] == ["<0.01", "0.81", ">0.99"]


@pytest.mark.parametrize(
    ("effect", "baseline", "words"),
    [
        (math.log(4), 0.2, "0.80 becomes 0.50 (effect +1.39). That is 50% of"),
        (0.001, 0.2, "stays at 0.80 (effect 0.00). That is <1% of"),
        (-0.5, 0.2, "explains none"),
        (0.1, 0.79, "little to explain"),
    ],
)
def test_the_subgraphs_share_is_stated_even_when_little(effect, baseline, words):
    edge = SubgraphEdge("a", "causes", "b", 0.9, "source", effect)
    edges = (edge, replace(edge, cumulative_effect=9))
    explanation = Explanation("severity", assessed(0.8), subgraph=edges, baseline_score=baseline)
    assert words in wording.subgraph_share(explanation, top_k=1)


def test_a_colour_depends_on_its_own_effect_alone():
    faint, strong = SpanWeight(0, 1, 0.5, 0.02), SpanWeight(2, 3, 0.5, 4.0)
    assert heat.effect_marks([faint])[0] == heat.effect_marks([faint, strong])[0]
    assert heat.effect_strength(faint.effect) < 0.1 < heat.effect_strength(strong.effect) == 1


def test_an_estimate_is_marked_and_never_named():
    exact, estimate = SpanWeight(0, 1, 0.5, 0.2), SpanWeight(2, 3, 0.5, 4.0, exact=False)
    assert ["estimate" in mark.kind for mark in heat.effect_marks([exact, estimate])] == [0, 1]
    assert heat.strongest([exact, estimate], 5) == [exact]
