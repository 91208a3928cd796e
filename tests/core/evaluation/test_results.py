from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from postlens.core.evaluation.results import evaluate
from postlens.core.evaluation.subgroups import by_length, by_source
from tests.core.heads.invented import LEVELS, held_out, invented_head

pytestmark = pytest.mark.usefixtures("few_resamples")


def test_an_ordinal_head_is_measured_on_test_posts_beside_both_baselines():
    head = replace(invented_head("mood", LEVELS), level_shift=np.array([0, 0, 0, 1.0]))
    test, results = head.test, evaluate(head)
    cases, auroc = test.labels >= 2, results.metrics["auroc"]
    assert auroc.head.value == pytest.approx(roc_auc_score(cases, test.probabilities[:, 2:].sum(1)))
    assert auroc.tfidf == pytest.approx(roc_auc_score(cases, test.baseline[:, 2:].sum(1)))
    assert auroc.constant == 0.5
    assert auroc.head.low < auroc.head.value < auroc.head.high
    assert 0 < results.gain.low < auroc.head.value - auroc.tfidf < results.gain.high
    assert results.metrics["f1"].constant == pytest.approx(f1_score(cases, np.ones(400)))
    named = (np.log(test.probabilities) + head.level_shift).argmax(1)
    macro_f1 = f1_score(test.labels, named, average="macro")
    assert results.level_metrics["macro_f1"].head.value == pytest.approx(macro_f1)


def test_a_head_that_equals_its_baseline_gains_nothing():
    posts = held_out(np.arange(40) % 2, np.linspace(0.1, 0.9, 40))
    results = evaluate(invented_head(test=posts, validation=posts))
    assert (results.gain.low, results.gain.high) == (0, 0)
    assert results.level_metrics == {}


def test_a_subgroup_with_too_few_cases_gets_no_figure_that_needs_them():
    labels = np.array([1] * 10 + [0] * 10 + [1] * 9 + [0] * 20)
    sources, words = np.array(["a"] * 20 + ["b"] * 29), np.array([24] * 20 + [25] * 29)
    test = replace(held_out(labels, labels * 0.8), sources=sources, words=words)
    enough, few = by_source(invented_head(test=test))
    assert (enough.sensitivity.value, enough.auroc) == (1, 1)
    assert (few.cases, few.sensitivity, few.auroc, few.false_alarms.value) == (9, None, None, 0)
    lengths = [(group.name, group.posts) for group in by_length(invented_head(test=test))]
    assert lengths == [("Under 25 words", 20), ("25 to 99 words", 29)]
