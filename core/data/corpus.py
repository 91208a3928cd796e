"""All the open sets together. A text held out for any head is trained on by none."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from postlens.core.data.examples import Example, english_key
from postlens.core.data.public_sets import LOADERS

_SHINGLE = 8  # words


class _Texts:
    """Recognises a post again, also when a set has added its title or cut its end."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._keys: set[str] = set()
        self._shingles: set[int] = set()
        for example in examples:
            self._keys.add(english_key(example.text))
            self._shingles.update(_shingles(example.text))

    def __contains__(self, text: str) -> bool:
        if english_key(text) in self._keys:
            return True
        shingles = _shingles(text)
        shared = len(shingles & self._shingles)
        return shared >= 30 or shared > len(shingles) / 2


def load_corpus(folder: Path) -> list[Example]:
    return without_leaks([example for load in LOADERS for example in load(folder)])


def without_leaks(examples: list[Example]) -> list[Example]:
    """Keep test sets whole, drop their copies elsewhere, and move validation's copies to it."""
    test = [example for example in examples if example.split == "test"]
    tested = _Texts(test)
    distinct: dict[tuple[str, str], Example] = {}
    for example in examples:
        if example.split != "test" and example.text not in tested:
            distinct.setdefault((example.source, english_key(example.text)), example)
    validated = _Texts(example for example in distinct.values() if example.split == "validation")
    rest = [
        replace(example, split="validation") if example.text in validated else example
        for example in distinct.values()
    ]
    return rest + test


def _shingles(text: str) -> set[int]:
    words = re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))
    return set(map(hash, zip(*(words[offset:] for offset in range(_SHINGLE)), strict=False)))
