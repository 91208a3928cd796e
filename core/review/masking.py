"""Which words of a post name a method of suicide or self-harm, so that a page can cover them."""

import re
import tomllib
from functools import cache
from pathlib import Path

from postlens.core.text.mentions import Span

_COVER = "[method detail]"


def method_spans(text: str) -> list[Span]:
    """In order and apart. Neighbours are joined, so that the gaps do not give the words away."""
    spans: list[Span] = []
    for found in _pattern().finditer(text):
        if found["harmless"]:
            continue
        start, end = found.span()
        if spans and text[spans[-1][1] : start].strip(" ,").lower() in ("", "of", "and", "or"):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def masked(text: str) -> str:
    pieces, position = [], 0
    for start, end in method_spans(text):
        pieces += [text[position:start], _COVER]
        position = end
    return "".join(pieces) + text[position:]


@cache
def _pattern() -> re.Pattern[str]:
    rules = tomllib.loads(Path(__file__).with_name("methods.toml").read_text("utf-8"))

    def any_of(phrases: list[str]) -> str:
        either = "|".join(phrases)
        for name, words in rules["classes"].items():
            either = either.replace(f"<{name}>", f"(?:{words})")
        return either.replace(" ", r"\s{1,3}")

    harmless, methods = any_of(rules["harmless"]), any_of(rules["methods"])
    return re.compile(rf"\b(?:(?P<harmless>{harmless})|{methods})\b", re.IGNORECASE)
