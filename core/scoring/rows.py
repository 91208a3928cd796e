"""The output: one row for each input row, and never the post's text."""

from collections.abc import Iterable, Sequence
from typing import Any

from postlens.core.errors import PostlensError
from postlens.core.records import Assessment

ScoreRow = list[Any]  # in the order of `header`


def header(heads: Iterable[str]) -> dict[str, type]:
    columns: list[tuple[str, type]] = [("id", str), ("status", str), ("statement", str)]
    for name in heads:
        columns += [(name, float), (f"{name}_flagged", bool)]
    columns.append(("reason", str))
    if len(dict(columns)) < len(columns):
        raise PostlensError(
            "A head has the name of another output column, such as id or status. "
            "Add it again under another name."
        )
    return dict(columns)


def assessed_row(post_id: str, assessment: Assessment, heads: Sequence[str]) -> ScoreRow:
    row: ScoreRow = [post_id, assessment.status, assessment.statement or ""]
    for name in heads:
        head = assessment.heads.get(name)
        row += [float(head.score), bool(head.flagged)] if head else [None, None]
    return [*row, assessment.reason or ""]


def rejected_row(post_id: str, reason: str, heads: Sequence[str]) -> ScoreRow:
    return [post_id, "rejected", "", *[None, None] * len(heads), reason]
