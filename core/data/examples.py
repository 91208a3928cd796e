"""A labelled post, and the key and hash that keep splits free of leaks."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Literal

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")


@dataclass(frozen=True)
class Example:
    text: str
    source: str
    split: Split
    labels: dict[str, int]  # by head; an ordinal label is its level's index
    topic: str = ""  # the forum, emotion or kind of post, where the set gives one
    everyday: bool = False  # from a forum that is not about mental health
    rationales: dict[str, str] = field(default_factory=dict)  # by head, the words that justify it

    def rationale_span(self, head: str) -> tuple[int, int] | None:
        words = self.rationales.get(head, "").strip()
        found = re.search(re.escape(words), self.text, re.IGNORECASE) if words else None
        return found.span() if found else None


def english_key(text: str) -> str:
    """Equal for copies of one post in the shipped sets. It suits English only."""
    return re.sub(r"[^a-z0-9]+", "", text.lower())


def bucket(key: str) -> int:
    """A number from 0 to 99 that depends on the key alone."""
    return int(hashlib.sha256(key.encode()).hexdigest()[:8], 16) % 100
