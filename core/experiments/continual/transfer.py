"""Summaries of a matrix whose row i holds each task's AUROC once task i has been learnt."""

import numpy as np


def forgetting(matrix: np.ndarray) -> float:
    """The mean fall of the earlier tasks, from their best since being learnt to the end."""
    earlier = range(len(matrix) - 1)
    return float(np.mean([matrix[task:-1, task].max() - matrix[-1, task] for task in earlier]))


def backward_transfer(matrix: np.ndarray) -> float:
    """The mean change of the earlier tasks, from just after being learnt to the end."""
    return float(np.mean((matrix[-1] - matrix.diagonal())[:-1]))


def forward_transfer(matrix: np.ndarray, untrained: np.ndarray) -> float:
    """The mean gain of the later tasks, just before being learnt, over an untrained network."""
    return float(np.mean(matrix.diagonal(1) - untrained[1:]))
