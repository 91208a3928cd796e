import numpy as np
import pytest

from postlens.core.evaluation.results import evaluate
from postlens.core.report import wording
from tests.core.heads.invented import held_out, invented_head

pytestmark = pytest.mark.usefixtures("few_resamples")


def results_when(observed):
    """`observed` gives, for each score, how many of 100 posts with that score are cases."""
    labels = np.concatenate([np.arange(100) < cases for cases in observed.values()]).astype(int)
    posts = held_out(labels, np.repeat(list(observed), 100))
    return evaluate(invented_head(test=posts, validation=posts))


@pytest.mark.parametrize(
    ("observed", "expected"),
    [
        ({0.2: 20, 0.8: 80}, "come true about as often"),
        ({0.2: 10, 0.8: 64}, "run too high."),
        ({0.05: 30, 0.95: 70}, "are too sure."),
        ({0.2: 30, 0.5: 30, 0.8: 90}, "off in places"),
        ({0.2: 2, 0.8: 5}, "too few cases"),
    ],
)
def test_calibration_is_put_in_words(observed, expected):
    assert expected in wording.calibration(results_when(observed))


def test_a_rare_event_is_never_rounded_to_none_or_all():
    assert [wording.percent(share) for share in (0, 0.004, 0.996)] == ["0%", "0.4%", "99.6%"]
