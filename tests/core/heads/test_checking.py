from dataclasses import replace

import numpy as np
import pytest

from postlens.core import Analyzer
from postlens.core.errors import PostlensError
from postlens.core.evaluation.results import evaluate
from postlens.core.heads.checking import calibration_errors, check_head, propose_recalibration
from tests.core.heads.invented import invented_posts

pytestmark = pytest.mark.usefixtures("few_resamples")

TEXTS = invented_posts().texts


@pytest.fixture(scope="module")
def assessed(analyzer):
    return analyzer.assess(TEXTS)


def check(analyzer, assessed, name, cases):
    """Check a head on labels that `cases` makes from its own scores' ranks, from 0 to 1."""
    scores = np.array([each.heads[name].score for each in assessed])
    labels = cases(scores.argsort().argsort() / len(scores))
    posts = invented_posts(labels * analyzer.bundle.head(name).card.positive_from)
    return check_head(analyzer, name, posts, lambda done: None)


def test_mistakes_are_listed_worst_first_with_the_scores_that_users_see(analyzer, assessed):
    checked = check(analyzer, assessed, "stress", lambda rank: rank < 0.5)
    scores = {text: each.heads["stress"] for text, each in zip(TEXTS, assessed, strict=True)}
    for missed in (True, False):
        listed = checked.mistakes(missed=missed)
        posts = checked.labelled.posts
        wrong = {post for post in posts if post.label == missed != scores[post.text].flagged}
        assert {post for post, _ in listed} == wrong
        expected = sorted((scores[post.text].score for post in wrong), reverse=not missed)
        assert [score for _, score in listed] == pytest.approx(expected, abs=1e-4)
    with pytest.raises(PostlensError, match="no better than chance"):
        propose_recalibration(checked)


@pytest.mark.parametrize("name", ["stress", "severity"])
def test_recalibrating_mends_scores_and_keeps_flags_and_levels(analyzer, assessed, name):
    checked = check(analyzer, assessed, name, lambda rank: rank > 0.15)
    assert evaluate(checked.head).overall.posts == 144
    proposal = propose_recalibration(checked)
    error_before, error_after = calibration_errors(checked, proposal)
    assert error_after < error_before

    after = Analyzer(proposal.applied_to(analyzer.bundle)).assess(TEXTS)
    old, new = ([each.heads[name] for each in both] for both in (assessed, after))
    assert [(one.flagged, one.level) for one in old] == [(one.flagged, one.level) for one in new]
    scores, cases = np.array([one.score for one in new]), checked.labelled.labels > 0
    assert scores[checked.fitting].mean() == pytest.approx(cases[checked.fitting].mean(), abs=1e-3)

    with pytest.raises(PostlensError, match="random sample"):
        propose_recalibration(replace(checked, labelled=replace(checked.labelled, selected=True)))
