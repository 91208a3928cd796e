"""Testing a head on a user's labelled posts, and recalibrating it to them."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit, logit, softmax
from sklearn.linear_model import LogisticRegression

from postlens.core.errors import PostlensError
from postlens.core.evaluation.calibration import calibration_intercept, calibration_slope
from postlens.core.evaluation.held_out import outcomes
from postlens.core.evaluation.intervals import bootstrap
from postlens.core.evaluation.metrics import auroc, expected_calibration_error
from postlens.core.heads.features import Progress, read_features
from postlens.core.heads.folds import assign_folds, how_split
from postlens.core.heads.labelled import LabelledPost, LabelledPosts
from postlens.core.heads.versions import Proposal
from postlens.models.bundle import Bundle
from postlens.models.heads import Features, Head, HeldOut

if TYPE_CHECKING:
    from postlens.core import Analyzer

_FOLDS = 4


@dataclass(frozen=True)
class Check:
    head: Head  # with the user's posts in place of its validation and test posts
    bundle: Bundle
    labelled: LabelledPosts
    logits: np.ndarray
    folds: np.ndarray

    @property
    def fitting(self) -> np.ndarray:
        """The half of the posts that a recalibration learns from."""
        return self.folds < _FOLDS // 2

    def mistakes(self, *, missed: bool) -> list[tuple[LabelledPost, float]]:
        """Cases that were not flagged, or else false alarms, with their scores. Worst first."""
        labels, scores, _ = outcomes(self.head.test, self.head.card.positive_from)
        wrong = (labels == missed) & ((scores < self.head.threshold) == missed)
        order = np.argsort(scores if missed else -scores, kind="stable")
        return [(self.labelled.posts[row], float(scores[row])) for row in order if wrong[row]]


def check_head(
    analyzer: "Analyzer", name: str, labelled: LabelledPosts, progress: Progress
) -> Check:
    head = analyzer.bundle.head(name)
    labelled.require_both_labels(head.card.positive_from)
    folds = assign_folds(labelled, head.card.positive_from, _FOLDS)
    features = read_features(analyzer, labelled.texts, progress)
    logits = head.logits(features)
    baseline = _cross_validated_tfidf(features, labelled.labels, folds, len(head.bias))
    own = HeldOut(labelled.labels, softmax(logits, 1), baseline, labelled.words, labelled.groups)
    return Check(replace(head, validation=own, test=own), analyzer.bundle, labelled, logits, folds)


def propose_recalibration(check: Check) -> Proposal:
    """Fit on half of the posts and test on the rest. The same posts stay flagged."""
    head, own, card = check.head, check.head.test, check.head.card
    if check.labelled.selected:
        raise PostlensError(
            "These are reviewers' decisions on queued posts, which leave out the cases that were "
            "missed. Recalibrate on a random sample of your posts."
        )
    fitting = check.fitting
    labels, scores, _ = outcomes(_rows(own, fitting), card.positive_from)
    # Stretching an ordinal head's logits would reorder its scores, so it is only shifted.
    slope = 1.0 if card.levels else calibration_slope(labels, scores)
    if slope <= 0 or not _beats_chance(head):
        raise PostlensError(
            "This head ranks your posts no better than chance, which recalibrating cannot cure. "
            "Check what the labels mean, or add a new head from these files."
        )
    intercept = calibration_intercept(labels, scores, slope)
    shift = intercept * (np.arange(len(head.bias)) >= card.positive_from)
    moved = replace(own, probabilities=softmax(slope * check.logits + shift, 1))
    recalibrated = replace(
        head,
        weight=slope * head.weight,
        term_weight=slope * head.term_weight,
        bias=slope * head.bias + shift,
        level_shift=slope * head.level_shift - shift,
        threshold=float(expit(slope * logit(head.threshold) + intercept)),
        validation=_rows(moved, fitting),
        test=_rows(moved, ~fitting),
    )
    files = ", ".join(check.labelled.files)
    note = (
        f"Recalibrated on {fitting.sum():,} posts from {files} (slope {slope:.2f}, intercept "
        f"{intercept:.2f}) and tested on {(~fitting).sum():,} more, {how_split(check.labelled)}. "
        "Its test figures now come from those posts."
    )
    return Proposal(recalibrated, f"Recalibrated {card.name} on {files}.", check.bundle, (note,))


def calibration_errors(check: Check, recalibration: Proposal) -> tuple[float, float]:
    """ECE before and after, on the posts that the recalibration did not learn from."""
    positive_from = check.head.card.positive_from
    labels, before, _ = outcomes(_rows(check.head.test, ~check.fitting), positive_from)
    after = outcomes(recalibration.head.test, positive_from).scores
    return expected_calibration_error(labels, before), expected_calibration_error(labels, after)


def _beats_chance(head: Head) -> bool:
    labels, scores, _ = outcomes(head.test, head.card.positive_from)
    return bootstrap(lambda *posts: {"auroc": auroc(*posts)}, labels, scores)["auroc"].low > 0.5


def _cross_validated_tfidf(
    features: Features, labels: np.ndarray, folds: np.ndarray, label_count: int
) -> np.ndarray:
    """What counting words achieves on this file."""
    probabilities = np.full((len(labels), label_count), 1e-9)  # for levels that the file lacks
    for fold in range(_FOLDS):
        held = folds == fold
        model = LogisticRegression(C=10, max_iter=1000).fit(features.terms[~held], labels[~held])
        probabilities[np.ix_(held, model.classes_)] = model.predict_proba(features.terms[held])
    return probabilities


def _rows(held_out: HeldOut, chosen: np.ndarray) -> HeldOut:
    return HeldOut(**{name: values[chosen] for name, values in vars(held_out).items()})
