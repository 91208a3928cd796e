"""Where a post stands, worked out from its decisions alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

Verdict = Literal["confirm", "dismiss", "escalate"]
Action = Literal[Verdict, "skip", "note", "assign", "close", "undo"]
Status = Literal["open", "confirmed", "dismissed", "escalated", "closed"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True)
class Decision:
    """One line of the log. `undone` is read from a later line: nothing is ever rewritten."""

    id: int
    at: datetime
    reviewer: str
    action: Action
    post_id: int
    owner: str | None = None
    note: str | None = None
    independent: bool = True  # made without sight of anyone's verdict
    undone: bool = False


@dataclass(frozen=True)
class Standing:
    status: Status = "open"
    needs_attention: bool | None = None  # confirmed or escalated; None until there is a verdict
    owner: str | None = None  # of the open escalation
    disputed: bool = False
    first_reader: str | None = None
    first_verdict: str | None = None
    second_reader: str | None = None
    second_verdict: str | None = None


def standing_after(history: Sequence[Decision]) -> Standing:
    """Independent verdicts stand side by side, and the more cautious one counts.

    A verdict given with the others in view replaces them. Only `close` ends an escalation.
    """
    reads: dict[str, str] = {}
    opinions: dict[str, bool] = {}
    owner, closed = None, False
    for decision in history:
        if decision.undone:
            continue
        if decision.action in VERDICTS:
            if decision.independent:
                reads.setdefault(decision.reviewer, decision.action)
            else:
                opinions, closed = {}, False
            opinions[decision.reviewer] = decision.action != "dismiss"
        if decision.action == "escalate" or (decision.action == "assign" and owner):
            owner = decision.owner
        elif decision.action == "close" and owner:
            owner, closed = None, True

    needs_attention = any(opinions.values()) if opinions else None
    status: Status = "confirmed" if needs_attention else "dismissed" if opinions else "open"
    first, second, *_ = [*reads.items(), (None, None), (None, None)]
    return Standing(
        "escalated" if owner else "closed" if closed else status,
        needs_attention,
        owner,
        len(set(opinions.values())) > 1,
        *first,
        *second,
    )
