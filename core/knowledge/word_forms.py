"""The ways in which a word of a cue may be written.

Cues are inflected, and posts are not stemmed, so a cue is as narrow as its author spelt it:
"panic" finds "panicking", but "fired" never finds "fire".
"""

import re
import tomllib
from functools import cache
from pathlib import Path

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")

FILLERS = frozenset(_TABLE["fillers"].split())


@cache
def forms_of(word: str) -> tuple[tuple[str, ...], ...]:
    """Each form as its words, since "can't" may be written "can not"."""
    listed = _TABLE["forms"].get(word)
    forms = [word, *(listed.split(", ") if listed else _regular_forms(word))]
    forms += [form.replace("'", "") for form in forms]
    return tuple(tuple(form.split()) for form in dict.fromkeys(forms))


def _regular_forms(word: str) -> list[str]:
    if len(word) < 3:
        return []
    if word.endswith("y") and word[-2] not in "aeiou":
        return [f"{word}'s", f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"]
    stem = word + word[-1] if _ONE_SHORT_SYLLABLE.fullmatch(word) else word.removesuffix("e")
    plural = f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}'s"
    return [plural, f"{stem}ed", f"{stem}ing"]
