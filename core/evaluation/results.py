"""All of a head's test figures, beside its baselines. Every choice is made on validation posts."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from postlens.core.evaluation.calibration import calibration_intercept, calibration_slope
from postlens.core.evaluation.held_out import named_levels, outcomes
from postlens.core.evaluation.intervals import Estimate, bootstrap
from postlens.core.evaluation.metrics import auroc, binary_metrics, ordinal_metrics
from postlens.core.evaluation.subgroups import GroupResult, by_length, by_source, overall
from postlens.core.evaluation.thresholds import threshold_for_sensitivity
from postlens.core.training.head_fitting import level_shift
from postlens.models.heads import Head


@dataclass(frozen=True)
class Comparison:
    head: Estimate
    tfidf: float
    constant: float  # the best that one answer for every post can do


@dataclass(frozen=True)
class Results:
    threshold: float
    overall: GroupResult
    metrics: dict[str, Comparison]
    level_metrics: dict[str, Comparison]  # ordinal heads only
    gain: Estimate  # the head's AUROC less TF-IDF's, on the same resamples
    calibration_slope: float
    calibration_intercept: float
    by_length: list[GroupResult]
    by_source: list[GroupResult]


def evaluate(head: Head) -> Results:
    labels, scores, baseline = outcomes(head.test, head.card.positive_from)
    return Results(
        threshold=head.threshold,
        overall=overall(head),
        metrics=_binary(head),
        level_metrics=_ordinal(head) if head.card.levels else {},
        gain=bootstrap(_gain, labels, np.column_stack([scores, baseline]))["gain"],
        calibration_slope=calibration_slope(labels, scores),
        calibration_intercept=calibration_intercept(labels, scores),
        by_length=by_length(head),
        by_source=by_source(head),
    )


def _binary(head: Head) -> dict[str, Comparison]:
    test = outcomes(head.test, head.card.positive_from)
    validation = outcomes(head.validation, head.card.positive_from)
    # TF-IDF is set to find as many cases as the head, so that the two do the same job.
    sensitivity = float(np.mean(validation.scores[validation.labels == 1] >= head.threshold))
    matched = threshold_for_sensitivity(validation.labels, validation.baseline, sensitivity)
    constant = np.full(len(test.labels), validation.labels.mean())
    return _compared(
        bootstrap(partial(binary_metrics, threshold=head.threshold), test.labels, test.scores),
        binary_metrics(test.labels, test.baseline, matched),
        [binary_metrics(test.labels, constant, threshold) for threshold in (0, np.inf)],
    )


def _ordinal(head: Head) -> dict[str, Comparison]:
    levels, test = len(head.card.levels), head.test
    measure = partial(ordinal_metrics, levels=levels)
    baseline_shift = level_shift(head.validation.baseline, head.validation.labels)
    return _compared(
        bootstrap(measure, test.labels, named_levels(test.probabilities, head.level_shift)),
        measure(test.labels, named_levels(test.baseline, baseline_shift)),
        [measure(test.labels, np.full(len(test.labels), level)) for level in range(levels)],
    )


def _compared(
    head: dict[str, Estimate], tfidf: dict[str, float], constants: list[dict[str, float]]
) -> dict[str, Comparison]:
    # Brier and ECE, where less is better, are the same for every constant flag.
    return {
        name: Comparison(estimate, tfidf[name], max(constant[name] for constant in constants))
        for name, estimate in head.items()
    }


def _gain(labels: np.ndarray, both: np.ndarray) -> dict[str, float]:
    return {"gain": auroc(labels, both[:, 0]) - auroc(labels, both[:, 1])}
