"""Fit one head on frozen features: a linear classifier, its calibration and its threshold."""

from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss

from postlens.core.evaluation.thresholds import threshold_for_best_f1, threshold_for_sensitivity
from postlens.models.heads import Features, Head, HeadCard, HeldOut, scores

_DENSE_STRENGTHS = (0.001, 0.003, 0.01, 0.03, 0.1)
_TERM_STRENGTHS = (1.0, 4.0, 16.0)


class LabelledFeatures(NamedTuple):
    features: Features
    labels: np.ndarray
    splits: np.ndarray  # train, validation or test
    words: np.ndarray
    sources: np.ndarray


class Implied(NamedTuple):
    """Further training posts, whose origin implies a label. The baseline never sees them."""

    features: Features
    labels: np.ndarray
    weights: np.ndarray  # beside a real label's 1
    term_share: float  # how much of that weight they have in the TF-IDF view


class Linear(NamedTuple):
    weight: np.ndarray  # (features, labels)
    bias: np.ndarray


def fit_head(
    card: HeadCard,
    data: LabelledFeatures,
    sensitivity: float | None = None,
    implied: Implied | None = None,
) -> Head:
    """Fit on "train", then calibrate and choose the threshold on "validation".

    The threshold reaches `sensitivity`, or else gives the best F1. TF-IDF is both the baseline
    and the head's second view.
    """
    features, labels = data.features, data.labels
    train, validation = data.splits == "train", data.splits == "validation"
    plain = fit_logistic(features.terms, labels, train, validation, _TERM_STRENGTHS)
    if implied is None:
        dense = fit_logistic(features.dense, labels, train, validation, _DENSE_STRENGTHS)
        terms = plain
    else:
        dense, terms = _fit_with_implied(data, implied, plain)
    views = np.stack(
        [features.dense @ dense.weight + dense.bias, features.terms @ terms.weight + terms.bias]
    )
    mix, offset = calibrate(views[:, validation], labels[validation])
    probabilities = softmax(np.tensordot(mix, views, 1) + offset, axis=1)
    counted = features.terms @ plain.weight + plain.bias
    baseline_mix, baseline_offset = calibrate(counted[None, validation], labels[validation])
    baseline = softmax(baseline_mix * counted + baseline_offset, axis=1)

    def held_out(split: str) -> HeldOut:
        rows = data.splits == split
        return HeldOut(
            labels[rows], probabilities[rows], baseline[rows], data.words[rows], data.sources[rows]
        )

    cases = labels[validation] >= card.positive_from
    scored = scores(probabilities[validation], card.positive_from)
    return Head(
        card=card,
        weight=(mix[0] * dense.weight).astype(np.float32),
        term_weight=(mix[1] * terms.weight).astype(np.float32),
        bias=mix[0] * dense.bias + mix[1] * terms.bias + offset,
        level_shift=level_shift(probabilities[validation], labels[validation]),
        threshold=(
            threshold_for_sensitivity(cases, scored, sensitivity)
            if sensitivity
            else steady_f1_threshold(cases, scored)
        ),
        validation=held_out("validation"),
        test=held_out("test"),
    )


def _fit_with_implied(
    data: LabelledFeatures, implied: Implied, plain: Linear
) -> tuple[Linear, Linear]:
    features = Features.joined([data.features, implied.features])
    labels = np.concatenate([data.labels, implied.labels])
    validation = np.pad(data.splits == "validation", (0, len(implied.labels)))

    def fit(inputs: Any, share: float, strengths: tuple[float, ...]) -> Linear:
        weights = np.concatenate([data.splits == "train", share * implied.weights])
        return fit_logistic(inputs, labels, weights, validation, strengths)

    return (
        fit(features.dense, 1.0, _DENSE_STRENGTHS),
        fit(features.terms, implied.term_share, _TERM_STRENGTHS) if implied.term_share else plain,
    )


def steady_f1_threshold(cases: np.ndarray, scored: np.ndarray) -> float:
    """For calibrated scores, F1 is best at half of the best F1 (Lipton et al. 2014).

    F1 is flat near its peak, so the peak's own threshold jumps about with a few posts.
    """
    return float(f1_score(cases, scored >= threshold_for_best_f1(cases, scored))) / 2


def level_shift(probabilities: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The power of the class prior that, divided out, gives the best macro-F1."""
    rarity = -np.log(probabilities.mean(0))
    logits = np.log(probabilities)

    def macro_f1(power: float) -> float:
        return float(f1_score(labels, (logits + power * rarity).argmax(1), average="macro"))

    shift: np.ndarray = max(np.linspace(0, 1, 5), key=macro_f1) * rarity
    return shift


def fit_logistic(
    inputs: Any,
    labels: np.ndarray,
    train: np.ndarray,
    validation: np.ndarray,
    strengths: tuple[float, ...],
) -> Linear:
    """`train` weighs each row; a mask will do. The strength is chosen on `validation`."""
    taught = inputs[train > 0], labels[train > 0], train[train > 0].astype(float)
    fits = [LogisticRegression(C=c, max_iter=2000).fit(*taught) for c in strengths]
    best = min(
        fits,
        key=lambda fit: log_loss(
            labels[validation], fit.predict_proba(inputs[validation]), labels=fit.classes_
        ),
    )
    weight, bias = best.coef_.T.astype(float), best.intercept_.astype(float)
    if len(bias) == 1:  # a binary fit leaves out the negative label's column of zeros
        return Linear(np.pad(weight, ((0, 0), (1, 0))), np.pad(bias, (1, 0)))
    return Linear(weight, bias)


def calibrate(views: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Platt scaling, with a slope for each view and an intercept for each label."""
    count, _, levels = views.shape
    # Platt's softened targets keep the slopes finite when the labels separate perfectly.
    doubt = 1 / (np.bincount(labels)[labels, None] + 2)
    targets = np.where(np.eye(levels)[labels], 1 - doubt, doubt / (levels - 1))

    def loss(parameters: np.ndarray) -> float:
        logits = np.tensordot(parameters[:count], views, 1) + parameters[count:]
        return float(-(targets * log_softmax(logits, axis=1)).sum(1).mean())

    start = np.r_[np.full(count, 1 / count), np.zeros(levels)]
    fitted = minimize(loss, start, bounds=[(0, None)] * count + [(None, None)] * levels).x
    return fitted[:count], fitted[count:]
