"""One way to measure any model's logits: calibrate on validation posts, then read both splits."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from postlens.core.data.examples import Split
from postlens.core.evaluation.held_out import named_levels
from postlens.core.evaluation.metrics import auroc, ordinal_metrics
from postlens.core.experiments.sample import HELD_OUT, Task
from postlens.core.training.head_fitting import calibrate, level_shift
from postlens.core.training.shipped_heads import CARDS
from postlens.models.heads import scores

Measured = dict[str, dict[str, float]]  # by split, then by metric

LEVEL_METRICS = {
    "auroc": "AUROC",
    "macro_f1": "macro-F1",
    "weighted_f1": "weighted F1",
    "accuracy": "accuracy",
}


def measure(task: Task, logits: Mapping[Split, np.ndarray]) -> Measured:
    """As for a shipped head, levels are named with the prior correction that suits macro-F1."""
    known, positive_from = task.labels["validation"], CARDS[task.name].positive_from
    slope, offset = calibrate(logits["validation"][None].astype(float), known)
    probabilities = {split: softmax(slope * logits[split] + offset, axis=1) for split in HELD_OUT}
    shift = level_shift(probabilities["validation"], known)
    measured: Measured = {}
    for split in HELD_OUT:
        labels, named = task.labels[split], named_levels(probabilities[split], shift)
        measured[split] = ordinal_metrics(labels, named, len(offset)) | {
            "auroc": auroc(labels >= positive_from, scores(probabilities[split], positive_from)),
            "accuracy": float(np.mean(labels == named)),
        }
    return measured
