"""The straight line, in log-odds, from a head's scores to what really happened."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

_EDGE = 1e-7  # stored scores can round to 0 or 1


def calibration_slope(labels: np.ndarray, scores: np.ndarray) -> float:
    """1 is ideal. Below it the scores are too extreme, and above it too timid."""
    # The default penalty keeps the slope finite where the scores part the labels perfectly.
    return float(LogisticRegression().fit(_log_odds(scores)[:, None], labels).coef_.item())


def calibration_intercept(labels: np.ndarray, scores: np.ndarray, slope: float = 1.0) -> float:
    """The shift that makes the mean score the share of cases. Below 0, scores run too high."""
    log_odds = slope * _log_odds(scores)
    reach = np.abs(log_odds).max() - logit(_EDGE)
    return float(brentq(lambda by: expit(log_odds + by).mean() - labels.mean(), -reach, reach))


def at_prevalence(scores: np.ndarray, calibrated_at: float, prevalence: float) -> np.ndarray:
    """What the scores would be where cases are rarer or commoner, by Bayes' rule."""
    moved: np.ndarray = expit(_log_odds(scores) + logit(prevalence) - logit(calibrated_at))
    return moved


def _log_odds(scores: np.ndarray) -> np.ndarray:
    log_odds: np.ndarray = logit(np.clip(scores, _EDGE, 1 - _EDGE))
    return log_odds
