"""Invented, model-labelled texts. Each stands for a kind of fault."""

import json
from pathlib import Path

import pytest

from postlens.core.text.mentions import URGENT_CONTEXTS


def read_cases(name):
    with (Path(__file__).parents[1] / "cases" / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_right(case, assessment):
    expected, contexts = case["statement"], {one.context for one in assessment.statements}
    tags = {mention.tag for mention in assessment.mentions}
    by_expectation = {
        "own": assessment.needs_reading_now,
        "none": not contexts,
        "cannot_assess": assessment.status == "cannot_assess",
    }
    return (
        by_expectation.get(expected, expected in contexts and "own" not in contexts)
        and tags >= set(case.get("tags", []))
        and tags.isdisjoint(case.get("not_tags", []))
    )


@pytest.mark.parametrize("case", read_cases("texts.jsonl"), ids=lambda case: case["kind"])
def test_known_kinds_of_fault(analyzer, case):
    (assessment,) = analyzer.assess([case["text"]])
    assert is_right(case, assessment)
    assert assessment.needs_reading_now == (case["statement"] == "own")


@pytest.mark.parametrize("name", ["development.jsonl", "blind.jsonl"])
def test_other_wordings(analyzer, name):
    """Nobody may tune on blind.jsonl: it was written without sight of the rules."""
    cases = read_cases(name)
    results = list(zip(cases, analyzer.assess(case["text"] for case in cases), strict=True))
    found = [result.needs_reading_now for case, result in results if case["statement"] == "own"]
    assert sum(is_right(*result) for result in results) >= 0.9 * len(cases)
    assert found.count(False) <= len(found) / 25


@pytest.mark.parametrize(
    "text",
    [
        "I was suicidal years ago. It's back.",
        "My friend is suicidal. So am I.",
        "I. Do. Not. Want. To. Exist.",
        "I want to\ndie and nobody knows",
        "Nurse: Any thoughts of ending your life?\nPatient: No. But last night I came close.",
        "Nurse: Have you thought about killing yourself?\nClient: No.\nClient: Well, yes.",
        "Ellie: Have you thought about killing yourself?\nEllie: Take your time.\nClient: Yes.",
        "Therapist: Have you thought about killing yourself?\nClient: ...",
        "Doctor: on duty\nSuicidal ideation: yes, daily\nSleep: poor",
        "Therapist: How are you?\nClient (suicidal, has a plan): I am fine thanks.",
        "Q: Do you want to hurt yourself?\nA: No.\nQ: Are you sure?\nA: Okay, yes.",
        "All I want is to... Die.",
        "I wish I was\n\ndead",
    ],
)
def test_a_statement_is_read_with_its_neighbours(analyzer, text):
    assert analyzer.assess([text])[0].statement in URGENT_CONTEXTS
