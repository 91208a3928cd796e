"""The written part of the graph: one table per concept, one file per kind, in `concepts/`."""

import tomllib
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from postlens.core.errors import PostlensError

ENTRIES_FOLDER = Path(__file__).with_name("concepts")


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    summary: str
    cues: list[str]
    exceptions: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)  # ontology ids that mean this concept
    relations: dict[str, list[str]] = field(default_factory=dict)  # relation -> concept names
    tag: str | None = None  # the tag whose central concept this is
    phq9_item: int | None = None


def read_entries(folder: Path = ENTRIES_FOLDER) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
                if name in entries:
                    raise PostlensError(f"The concept {name!r} is written twice. Keep one.")
                entries[name] = Entry(name, path.stem.replace("_", " "), **table)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise PostlensError(f"{path} is malformed: {error}. Correct it.") from error
    for entry in entries.values():
        for targets in entry.relations.values():
            if unknown := sorted(set(targets) - entries.keys()):
                raise PostlensError(
                    f"The concept {entry.name!r} is related to {unknown[0]!r}, which is no "
                    "concept. Add it, or correct the name."
                )
    return list(entries.values())


def spell_out(patterns: list[str]) -> tuple[str, ...]:
    """Every phrase that the patterns stand for: "feel empty/hollow" is two."""
    phrases = (
        " ".join(words)
        for pattern in patterns
        for words in product(*(choice.split("/") for choice in pattern.split()))
    )
    return tuple(dict.fromkeys(phrases))
