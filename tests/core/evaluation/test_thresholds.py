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
def test_the_threshold_is_the_highest_that_reaches_the_sensitivity(target):
    threshold = thresholds.threshold_for_sensitivity(POSTS.labels, TIED, target)
    cases = TIED[POSTS.labels == 1]
    assert np.mean(cases >= threshold) >= target > np.mean(cases > threshold)


def test_no_threshold_has_a_better_f1():
    chosen = thresholds.threshold_for_best_f1(POSTS.labels, TIED)
    assert chosen == max(set(TIED), key=lambda value: f1_score(POSTS.labels, value <= TIED))


@pytest.mark.parametrize(
    ("prevalence", "capacity", "expected"),
    [(0.5, 0.31, 0.7), (0.01, 0.31, 0.5), (0.5, 0.001, 0.9), (0.5, 2, 0.0)],
)
def test_capacity_is_judged_at_the_users_prevalence(prevalence, capacity, expected):
    assert thresholds.threshold_for_workload(LABELS, SCORES, prevalence, capacity) == expected


@pytest.mark.parametrize(
    ("prevalence", "ratio", "expected"), [(0.5, 10, 0.3), (0.01, 10, 0.8), (0.01, 1000, 0.3)]
)
def test_dearer_misses_and_commoner_cases_lower_the_threshold(prevalence, ratio, expected):
    assert thresholds.threshold_for_cost_ratio(LABELS, SCORES, prevalence, ratio) == expected


def test_workload_in_a_thousand_posts():
    head = invented_head(test=held_out(LABELS, SCORES))  # finds 4 of 5, and flags 1 of 5 others
    load = workload(head, prevalence=0.1)
    values = [load.flags.value, load.found.value, load.missed.value, load.false_alarms.value]
    assert values == pytest.approx([260, 80, 20, 180])
    assert load.missed.high == pytest.approx(100 - load.found.low)
    assert load.found.low + load.false_alarms.low < load.flags.low < 260 < load.flags.high
