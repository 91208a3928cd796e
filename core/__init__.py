"""Score posts for mental-health signals, and explain why. Start with `Analyzer.load()`."""

import os
from typing import TYPE_CHECKING

# These libraries read their switch once, on import, so it must be set before any of them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

from postlens.core.errors import PostlensError
from postlens.core.records import Assessment, Explanation

if TYPE_CHECKING:
    from postlens.core.analyzer import Analyzer

__all__ = ["Analyzer", "Assessment", "Explanation", "PostlensError"]


def __getattr__(name: str) -> object:
    # Importing torch takes seconds, which `--help` and the first paint should not wait for.
    if name == "Analyzer":
        from postlens.core.analyzer import Analyzer

        return Analyzer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
