from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from postlens.dashboard import pages, resources
from tests.dashboard.test_inspect import shown

METHOD = {
    "method": "Effects",
    "seconds": 0.4,
    "comprehensiveness": {"10": 2.31, "20": 3.1},
    "sufficiency": {"10": -0.5, "20": 0.25},
}
REPORT = {
    "faithfulness": {"head": "stress", "posts": 12, "methods": [METHOD]},
    "rationales": [
        {"head": "burden", "posts": 9, "method": "Effects", "auroc": 0.71, "average_precision": 0.4}
    ],
    "words": {"stress": {"raises": [["<panic>", 0.9, 14]], "lowers": [], "least": []}},
}


def evidence(panel):
    page = AppTest.from_file(Path(pages.__file__).with_name("evidence.py"), default_timeout=120)
    page.session_state["evidence.panel"] = panel
    page.run()
    assert not page.exception
    return page


@pytest.mark.parametrize(
    ("report", "panel", "words"),
    [
        (REPORT, "Are the explanations true?", "Effects +2.31+3.10 −0.50+0.25 0.40"),
        (REPORT, "Do they agree with people?", "0.71"),
        (REPORT, "Words that matter", "<panic>14 +0.90"),
        ({}, "Are the explanations true?", "postlens evidence"),
    ],
)
def test_the_report_is_drawn_from_the_bundle(report, panel, words, tmp_path, monkeypatch):
    replace(resources.get_bundle(), reports={"evidence": report}).save(tmp_path / "bundle")
    monkeypatch.setattr(resources, "active_bundle", lambda: tmp_path / "bundle")
    monkeypatch.setattr(resources, "start_loading", pytest.fail)
    assert words in shown(evidence(panel))


def test_the_order_of_tags_lists_only_supported_steps_at_first(analyzer):
    supported = sum(step.supported for step in analyzer.pmi.steps())
    words = shown(evidence("Order of tags"))
    assert f"support {supported} of the 90" in words
    assert words.count("tends to be mentioned before") == supported
