"""The review pages' words for piles, decisions, times and shares."""

from dataclasses import astuple
from datetime import datetime

from postlens.core.evaluation.intervals import Estimate
from postlens.core.review.batches import list_batches
from postlens.core.review.masking import masked
from postlens.core.review.posts import OPENING_CHARACTERS
from postlens.core.review.queue import Pile
from postlens.core.review.schema import Band
from postlens.core.review.standing import Decision
from postlens.core.review.store import Store, now
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.resources import get_bundle

PILES: dict[Pile, str] = {
    "to_read": "To read",
    "cannot_assess": "Cannot assess",
    "escalations": "Escalations",
    "second_reads": "Second reads",
    "disagreements": "Disagreements",
    "sample": "Sample",
    "all": "All posts",
}
NOTHING_LEFT: dict[Pile, str] = {
    "to_read": "Nothing is waiting to be read. That rules nothing out in the other posts.",
    "cannot_assess": "No post that could not be assessed is waiting.",
    "escalations": "No escalation is open.",
    "second_reads": "No post is waiting for your second read. They come from other reviewers.",
    "disagreements": "No disagreement is open.",
    "sample": "No sampled post is waiting. You can draw a sample on the Audit page.",
    "all": "There are no posts here.",
}
DONE = {
    "confirm": "confirmed",
    "dismiss": "dismissed",
    "escalate": "escalated",
    "skip": "skipped",
    "note": "noted",
    "assign": "reassigned",
    "close": "closed",
}
PURGED = "The text of this post was purged."

_AGES = (("year", 365 * 86_400), ("day", 86_400), ("hour", 3_600), ("minute", 60))


def ago(moment: datetime) -> str:
    seconds = int((now() - moment).total_seconds())
    if seconds < -86_400:
        return f"on {moment:%Y-%m-%d}"
    unit = next(((name, length) for name, length in _AGES if seconds >= length), None)
    return f"{counted(seconds // unit[1], unit[0])} ago" if unit else "just now"


def did(decision: Decision, what: str = "it") -> str:
    owner = f" (owner: {decision.owner})" if decision.owner else ""
    return f"{DONE[decision.action]} {what}{owner}"


def head_title(head: str | None) -> str:
    heads = get_bundle().heads
    return heads[head].card.title if head in heads else head or ""


def queued_for(band: Band | None, head: str | None) -> str:
    if band in (Band.SUICIDE_HEAD, Band.OTHER_HEAD):
        return f"Flagged: {head_title(head)}"
    names = {
        Band.STATEMENT: "Statement",
        Band.CANNOT_ASSESS: "Cannot assess",
        Band.NOT_FLAGGED: "Not flagged",
    }
    return "" if band is None else names[band]


def stamp(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment else ""


def shortened(text: str, mask: bool) -> str:
    words = text[:OPENING_CHARACTERS].split()
    if len(text) >= OPENING_CHARACTERS:  # a word cut in two would slip past the mask
        words[-1:] = ["…"]
    return masked(" ".join(words)) if mask else " ".join(words)


def batch_names(store: Store) -> dict[int, str]:
    kept = (batch for batch in list_batches(store) if not batch.purged_at)
    return {batch.id: f"{batch.name} (batch {batch.id})" for batch in kept}


def share(estimate: Estimate | None, decimals: int = 0) -> str:
    if estimate is None:
        return "None decided yet"
    value, low, high = (f"{part:.{decimals}%}" for part in astuple(estimate))
    return f"{value} ({low} to {high})"
