import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from postlens.core.evaluation import thresholds
from postlens.core.evaluation.workload import workload
from tests.core.heads.invented import calibrated, held_out, invented_head

LABELS = np.array([0, 0, 0, 1, 0, 1, 1, 0, 1, 1])
SCORES = np.arange(10) / 10
POSTS = calibrated(200, 2, seed=0)
TIED = POSTS.probabilities[:, 1].round(1)


@given(st.floats(0.01, 1))
def test_the_sensitivity_is_reached_with_the_fewest_flags(target):
    threshold = thresholds.threshold_for_sensitivity(POSTS.labels, TIED, target)
    cases = TIED[POSTS.labels == 1]
    assert np.mean(cases >= threshold) >= target > np.mean(cases >= threshold + 0.1001)


def test_no_threshold_has_a_better_f1():
    chosen = thresholds.threshold_for_best_f1(POSTS.labels, TIED)
    best = max(f1_score(POSTS.labels, value <= TIED) for value in set(TIED))
    assert f1_score(POSTS.labels, chosen <= TIED) == best


def test_between_well_parted_labels_the_threshold_leaves_a_margin():
    assert thresholds.threshold_for_best_f1(np.array([0, 1]), np.array([0.1, 0.9])) == 0.5


@pytest.mark.parametrize(
    ("prevalence", "capacity", "expected"),
    [(0.5, 0.41, 0.55), (0.01, 0.31, 0.45), (0.5, 0.001, 0.85), (0.5, 2, 0.0)],
)
def test_capacity_is_judged_at_the_users_prevalence(prevalence, capacity, expected):
    assert thresholds.threshold_for_workload(LABELS, SCORES, prevalence, capacity) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("prevalence", "ratio", "expected"), [(0.5, 10, 0.25), (0.01, 10, 0.75), (0.01, 1000, 0.25)]
)
def test_dearer_misses_and_commoner_cases_lower_the_threshold(prevalence, ratio, expected):
    assert thresholds.threshold_for_cost_ratio(LABELS, SCORES, prevalence, ratio) == pytest.approx(
        expected
    )


def test_workload_in_a_thousand_posts():
    head = invented_head(test=held_out(LABELS, SCORES))  # finds 4 of 5, and flags 1 of 5 others
    load = workload(head, prevalence=0.1)
    values = [load.flags.value, load.found.value, load.missed.value, load.false_alarms.value]
    assert values == pytest.approx([260, 80, 20, 180])
    assert load.missed.high == pytest.approx(100 - load.found.low)
    assert load.found.low + load.false_alarms.low < load.flags.low < 260 < load.flags.high
