"""A head's metrics. Binary ones take 0/1 labels; ordinal ones take each level's index."""

import numpy as np
from sklearn import metrics

CALIBRATION_BINS = 10


def auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    return float(metrics.roc_auc_score(labels, scores))


def expected_calibration_error(labels: np.ndarray, scores: np.ndarray) -> float:
    """The mean gap between score and observed share, in ten equal bins weighted by their posts."""
    bins = np.minimum((scores * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    gaps = np.bincount(bins, weights=labels.astype(np.float64) - scores)
    return float(np.abs(gaps).sum() / len(labels))


def binary_metrics(labels: np.ndarray, scores: np.ndarray, threshold: float) -> dict[str, float]:
    truth, flagged, posts = _cells(labels, scores >= threshold, 2)
    return {
        "accuracy": float(metrics.accuracy_score(truth, flagged, sample_weight=posts)),
        "f1": float(metrics.f1_score(truth, flagged, sample_weight=posts, zero_division=0)),
        "auroc": auroc(labels, scores),
        "auprc": float(metrics.average_precision_score(labels, scores)),
        "brier": float(metrics.brier_score_loss(labels, scores)),
        "ece": expected_calibration_error(labels, scores),
        "mcc": float(metrics.matthews_corrcoef(truth, flagged, sample_weight=posts)),
    }


def ordinal_metrics(labels: np.ndarray, predicted: np.ndarray, levels: int) -> dict[str, float]:
    """Macro averages run over the levels that occur, as a label or as a prediction."""
    truth, named, posts = _cells(labels, predicted, levels)
    *by_level, support = metrics.precision_recall_fscore_support(
        truth, named, sample_weight=posts, zero_division=0
    )
    occurs = (support + np.bincount(predicted, minlength=levels)) > 0
    averages = {
        f"{average}_{name}": float(np.average(values, weights=weights))
        for average, weights in (("macro", occurs), ("weighted", support))
        for name, values in zip(("precision", "recall", "f1"), by_level, strict=True)
    }
    kappa = metrics.cohen_kappa_score(truth, named, weights="quadratic", sample_weight=posts)
    return averages | {"quadratic_kappa": float(kappa)}


def confusion(labels: np.ndarray, predicted: np.ndarray, levels: int) -> np.ndarray:
    """Posts by label (rows) and prediction (columns)."""
    cells = labels.astype(np.int64) * levels + predicted
    return np.bincount(cells, minlength=levels**2).reshape(levels, levels)


def _cells(
    labels: np.ndarray, predicted: np.ndarray, levels: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The confusion matrix as a few weighted posts, which makes the bootstrap quick."""
    truth, named = np.indices((levels, levels)).reshape(2, -1)
    return truth, named, confusion(labels, predicted, levels).ravel()
