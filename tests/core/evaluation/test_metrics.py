import numpy as np
import pytest
from sklearn import metrics as sk

from postlens.core.evaluation.intervals import bootstrap, share
from postlens.core.evaluation.metrics import (
    binary_metrics,
    confusion,
    expected_calibration_error,
    ordinal_metrics,
)
from tests.core.heads.invented import calibrated


def test_ece_is_the_weighted_gap_between_score_and_observed_share():
    # Bins: (0.1, 0.1) with no case, (0.65, 0.65) with one, and (1.0) with one.
    scores = np.array([0.1, 0.1, 0.65, 0.65, 1.0])
    expected = 2 / 5 * 0.1 + 2 / 5 * 0.15 + 1 / 5 * 0
    assert expected_calibration_error(np.array([0, 0, 1, 0, 1]), scores) == pytest.approx(expected)


def test_ece_gaps_in_opposite_directions_do_not_cancel():
    labels, scores = np.array([True, False]), np.array([0.2, 0.8])
    assert expected_calibration_error(labels, scores) == pytest.approx(0.8)


@pytest.mark.parametrize("threshold", [0, 0.3, 0.8, 2])
def test_binary_metrics_agree_with_scikit_learn(threshold):
    posts = calibrated(300, 2, seed=0)
    labels, scores = posts.labels, posts.probabilities[:, 1]
    ours = binary_metrics(labels, scores, threshold)
    del ours["ece"]
    assert ours == pytest.approx(
        {
            "accuracy": sk.accuracy_score(labels, scores >= threshold),
            "f1": sk.f1_score(labels, scores >= threshold),
            "mcc": sk.matthews_corrcoef(labels, scores >= threshold),
            "auroc": sk.roc_auc_score(labels, scores),
            "auprc": sk.average_precision_score(labels, scores),
            "brier": sk.brier_score_loss(labels, scores),
        }
    )


@pytest.mark.parametrize("labelled_levels", [3, 4])
def test_ordinal_metrics_agree_with_scikit_learn_when_a_level_is_never_named(labelled_levels):
    posts = calibrated(300, labelled_levels, seed=0)
    labels, named = posts.labels, posts.probabilities[:, :3].argmax(1)
    expected = {"quadratic_kappa": sk.cohen_kappa_score(labels, named, weights="quadratic")}
    for average in ("macro", "weighted"):
        found = sk.precision_recall_fscore_support(labels, named, average=average, zero_division=0)
        names = (f"{average}_precision", f"{average}_recall", f"{average}_f1")
        expected |= dict(zip(names, found[:3], strict=True))
    assert ordinal_metrics(labels, named, 4) == pytest.approx(expected)
    assert (
        confusion(labels, named, 4) == sk.confusion_matrix(labels, named, labels=range(4))
    ).all()


def test_bootstrap_is_seeded_and_matches_the_textbook_interval_of_a_mean():
    values = np.random.default_rng(0).normal(size=900)
    labels = np.arange(900) % 2

    def mean(_, values):
        return {"mean": values.mean()}

    estimate = bootstrap(mean, labels, values)["mean"]
    assert estimate == bootstrap(mean, labels, values)["mean"]
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 / 30, rel=0.15)


def test_bootstrap_skips_draws_without_a_case():
    labels, scores = np.array([0, 0, 0, 0, 1]), np.linspace(0.1, 0.9, 5)
    estimate = bootstrap(lambda *posts: {"auroc": sk.roc_auc_score(*posts)}, labels, scores)
    assert estimate["auroc"].low == 1


def test_ten_out_of_ten_is_not_certainty():
    assert share(10, 10).low == pytest.approx(10 / (10 + 1.96**2), abs=1e-4)
