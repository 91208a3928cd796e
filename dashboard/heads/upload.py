"""Uploading labelled files, and saying what their columns and labels mean."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from postlens.core.heads.features import Progress
from postlens.core.heads.labelled import (
    LabelledColumns,
    LabelledPosts,
    guess_author,
    load_tables,
    plain_value,
    read_labelled,
    value_counts,
)
from postlens.core.tables import names
from postlens.core.tables.columns import guess_columns
from postlens.core.tables.reading import READABLE_SUFFIXES, Table
from postlens.dashboard.text import label, note
from postlens.dashboard.uploads import as_files

_TABLES = "heads.uploaded"
_LABEL_NAMES = ("label", "labels", "class", "category", "target", "outcome")


@dataclass(frozen=True)
class Upload:
    tables: Sequence[Table]
    columns: LabelledColumns
    meanings: dict[str, int]

    def read(self) -> LabelledPosts:
        return read_labelled(self.tables, self.columns, self.meanings)


def ask_for_labelled_posts(levels: Sequence[str] = ()) -> Upload | None:
    """None until every question has an answer. `levels` are an ordinal head's."""
    tables = _ask_for_files()
    columns = _ask_for_columns(tables) if tables else None
    if columns is None:
        return None
    counts = value_counts(tables, columns.label)
    meanings = _ask_for_levels(counts, levels) if levels else _ask_for_cases(counts)
    return Upload(tables, columns, meanings) if meanings else None


@contextmanager
def progress_bar(labelled: LabelledPosts) -> Iterator[Progress]:
    total, bar = len(labelled.posts), st.progress(0.0, "Reading the posts")
    try:
        yield lambda done: bar.progress(done / total, f"Read {done:,} of {total:,} posts")
    finally:
        bar.empty()


def _ask_for_files() -> list[Table]:
    uploads = st.file_uploader(
        "Labelled posts, a row for each", list(READABLE_SUFFIXES), accept_multiple_files=True
    )
    if not uploads:
        st.session_state.pop(_TABLES, None)
        return []
    ids = [upload.file_id for upload in uploads]
    if st.session_state.get(_TABLES, (None,))[0] != ids:
        with as_files(uploads) as paths:
            st.session_state[_TABLES] = ids, load_tables(paths)
    return list(st.session_state[_TABLES][1])


def _ask_for_columns(tables: Sequence[Table]) -> LabelledColumns | None:
    everywhere = set.intersection(*(set(map(names.plain, table.columns)) for table in tables))
    shared = [column for column in tables[0].columns if names.plain(column) in everywhere]
    if not shared:
        note("These files have no column in common. Give their columns the same names.")
        return None

    def choose(question: str, guess: str | None, tip: str | None = None) -> str | None:
        options = [None, *shared]
        index = options.index(guess) if guess in options else 0
        return st.selectbox(question, options, index, lambda name: name or "(none)", help=tip)

    guessed_text = [column for column in guess_columns(tables[0]).text if column in shared]
    guessed_label = next((name for name in shared if names.plain(name) in _LABEL_NAMES), None)
    left, right = st.columns(2)
    with left:
        text = st.multiselect("Text columns", shared, guessed_text)
        labels = choose("Label column", guessed_label)
    with right:
        author = choose(
            "Author column",
            guess_author(tables),
            "A writer's posts are kept on one side of the test. Authors are not saved.",
        )
        group = choose("Group column", None, "Results are broken down by it, such as by team.")
    return LabelledColumns(tuple(text), labels, author, group) if text and labels else None


def _ask_for_cases(counts: dict[str, int]) -> dict[str, int]:
    cases = _choose_labels("Labels that mark a case", counts, [])
    if not cases:
        return {}
    rest = {value: count for value, count in counts.items() if value not in cases}
    others = _choose_labels("Labels that are not cases", rest, list(rest))
    return dict.fromkeys(others, 0) | dict.fromkeys(cases, 1)


def _ask_for_levels(counts: dict[str, int], levels: Sequence[str]) -> dict[str, int]:
    meanings: dict[str, int] = {}
    for index, level in enumerate(levels):
        rest = {value: count for value, count in counts.items() if value not in meanings}
        alike = [value for value in rest if plain_value(value) == plain_value(level)]
        chosen = _choose_labels(label(f"Labels that mean {level}"), rest, alike)
        meanings |= dict.fromkeys(chosen, index)
    return meanings


def _choose_labels(question: str, counts: dict[str, int], default: list[str]) -> list[str]:
    return st.multiselect(
        question, list(counts), default, lambda value: f"{value} ({counts[value]:,} rows)"
    )
