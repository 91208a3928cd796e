"""Tags, contexts and mentions: the vocabulary that rules, networks and pages share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

TAGS = (
    "sleep",
    "anxiety",
    "depression",
    "stress",
    "anger",
    "lonely",
    "health",
    "fear",
    "coping",
    "suicidal",
)
STATEMENT_TAG = "suicidal"

Context = Literal["own", "unclear", "past", "other", "denied"]
CONTEXTS: tuple[Context, ...] = get_args(Context)  # most urgent first
URGENT_CONTEXTS: tuple[Context, ...] = ("own", "unclear")

Span = tuple[int, int]


@dataclass(frozen=True)
class Mention:
    """A tag at a span of the untouched text. A `suicidal` mention is a statement."""

    tag: str
    start: int
    end: int
    context: Context
    cue: Span | None = None  # the words that decided the context
    found_by: Literal["rule", "meaning", "question"] = "rule"

    def shifted(self, offset: int) -> "Mention":
        cue = self.cue and (self.cue[0] + offset, self.cue[1] + offset)
        return replace(self, start=self.start + offset, end=self.end + offset, cue=cue)


def most_urgent(contexts: Iterable[Context]) -> Context | None:
    return min(contexts, key=CONTEXTS.index, default=None)
