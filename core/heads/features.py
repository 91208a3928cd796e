"""Running the frozen network over many posts, with progress."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from postlens.models.heads import Features

if TYPE_CHECKING:
    from postlens.core import Analyzer

Progress = Callable[[int], object]  # told how many posts have been read so far

_BATCH = 50


def read_features(analyzer: "Analyzer", texts: Sequence[str], progress: Progress) -> Features:
    batches = []
    for start in range(0, len(texts), _BATCH):
        batches.append(analyzer.features(texts[start : start + _BATCH]))
        progress(min(start + _BATCH, len(texts)))
    return Features.joined(batches)
