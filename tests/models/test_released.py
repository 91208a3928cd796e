"""A small bundle in each released format, trained on invented posts. Never regenerate one."""

from pathlib import Path

import pytest

from postlens.core import Analyzer

RELEASED = Path(__file__).with_name("released")


def test_a_bundle_in_format_1_opens_whole_and_scores_as_it_did():
    analyzer = Analyzer.load(RELEASED / "v1")
    explanation = analyzer.explain("I lie awake and then I panic. I want to die.", "severity", 3)

    heads = explanation.assessment.heads
    assert analyzer.bundle.version == "3a1a23c15c2a"
    assert (heads["suicide"].score, heads["severity"].score) == pytest.approx(
        (0.964, 0.992), abs=0.01
    )
    assert heads["suicide"].threshold == pytest.approx(0.737355)
    assert (explanation.assessment.statement, len(explanation.subgraph)) == ("own", 3)
    assert [len(head.test.labels) for head in analyzer.bundle.heads.values()] == [93, 93]
