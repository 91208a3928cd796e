import pytest

from postlens.core.data.examples import Example
from postlens.core.evidence.faithfulness import measure_faithfulness
from postlens.core.evidence.rationales import measure_agreement
from postlens.core.evidence.word_ranks import rank_words
from postlens.core.records import Explanation, SpanWeight

EXAMPLE = Example("so very Alone", "irf", "test", {}, rationales={"belonging": "alone"})
WORDS = (SpanWeight(0, 2, 0.5, -0.4), SpanWeight(3, 7, 0.2, 0.0), SpanWeight(8, 13, 0.3, 2.0))
EXPLAINED = (EXAMPLE, Explanation("belonging", None, words=WORDS))


def test_agreement_with_marked_words():
    rows = {row["method"]: row for row in measure_agreement([EXPLAINED])}
    assert (rows["effects"]["auroc"], rows["attention"]["auroc"]) == (1, 0.5)


def test_words_are_ranked_only_when_many_posts_hold_them():
    ranked = rank_words([EXPLAINED] * 8)["belonging"]
    assert [ranked[kind][0][0] for kind in ("raises", "lowers", "least")] == ["alone", "so", "very"]
    assert rank_words([EXPLAINED] * 7)["belonging"]["raises"] == []


def test_with_one_word_deleted_no_method_beats_exact_effects(analyzer):
    text = "We had soup and I am terrified today"
    measured = measure_faithfulness(analyzer, "stress", [text])["methods"]
    falls = {row["method"]: row["comprehensiveness"]["10"] for row in measured}
    largest = max(word.effect for word in analyzer.explain(text, "stress").words)
    assert falls["effects"] == pytest.approx(largest, abs=1e-3)
    assert falls["effects"] >= falls["SHAP"] - 1e-3 and falls["SHAP"] > falls["random"]
