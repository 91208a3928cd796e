"""An `Assessment` back from the JSON that the store keeps."""

from dataclasses import replace
from typing import Any

from postlens.core.records import Assessment, Coverage, HeadScore, Statement
from postlens.core.review.ranking import QueueHead
from postlens.core.text.mentions import Mention, Span


def stored_assessment(stored: dict[str, Any], heads: dict[str, QueueHead]) -> Assessment:
    """Flags follow the thresholds of `heads`, which may have changed since the scoring."""
    scores = {}
    for name, head in heads.items():
        if found := stored["heads"].get(name):
            flag = {"threshold": head.threshold, "flagged": found["score"] >= head.threshold}
            scores[name] = HeadScore(**found | flag)
    statements = tuple(
        Statement(
            found["start"],
            found["end"],
            found["context"],
            _mention(found["mention"]),
            _span(found["question"]),
        )
        for found in stored["statements"]
    )
    return Assessment(
        status=stored["status"],
        reason=stored["reason"],
        heads=scores,
        mentions=tuple(map(_mention, stored["mentions"])),
        statements=statements,
        coverage=Coverage(**stored["coverage"]),
        bundle_version=stored["bundle_version"],
    )


def _mention(stored: dict[str, Any]) -> Mention:
    return replace(Mention(**stored), cue=_span(stored["cue"]))


def _span(stored: list[int] | None) -> Span | None:
    return (stored[0], stored[1]) if stored else None
