import numpy as np
import pytest
from scipy.special import expit

from postlens.core.training.head_fitting import calibrate, steady_f1_threshold


def test_calibration_recovers_the_true_slope_and_ignores_a_useless_view():
    chance = np.random.default_rng(0)
    raw, noise = chance.normal(size=(2, 20_000))
    labels = (chance.random(20_000) < expit(2 * raw - 1)).astype(int)
    views = np.stack([np.column_stack([0 * view, view]) for view in (raw, noise)])

    slopes, offsets = calibrate(views, labels)

    assert slopes == pytest.approx([2, 0], abs=0.08)
    assert offsets[1] - offsets[0] == pytest.approx(-1, abs=0.08)


def test_perfectly_separated_labels_keep_finite_log_odds():
    labels = np.arange(20) % 2
    (slope,), _ = calibrate(np.column_stack([0 * labels, 2.0 * labels - 1])[None], labels)
    assert slope == pytest.approx(np.log(11), abs=0.01)


def test_the_threshold_is_the_true_best_one_though_the_sample_is_small():
    """With uniform calibrated scores, F1 peaks where t² − 3t + 1 = 0."""
    chance = np.random.default_rng(0)
    for scored in chance.random((10, 400)):
        cases = chance.random(400) < scored
        assert steady_f1_threshold(cases, scored) == pytest.approx((3 - 5**0.5) / 2, abs=0.03)
