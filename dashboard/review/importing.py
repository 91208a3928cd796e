"""Choosing a file, checking how it is read, and storing its posts."""

from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from postlens.core.review.importing import import_table
from postlens.core.review.preferences import load_preferences
from postlens.core.review.store import Store
from postlens.core.tables.columns import Columns, guess_columns
from postlens.core.tables.posts import PostRow, read_posts
from postlens.core.tables.reading import READABLE_SUFFIXES, Table, open_table
from postlens.dashboard.identity import current_user
from postlens.dashboard.review import wording
from postlens.dashboard.review.session import scorer_of
from postlens.dashboard.text import note, notice, show_table
from postlens.dashboard.uploads import as_files

PREVIEW_ROWS = 5
_IMPORTS = "import.count"  # part of the uploader's key, so that it empties after an import
_READ = "import.read"

T = TypeVar("T")


def show_importer(store: Store) -> None:
    done = st.session_state.setdefault(_IMPORTS, 0)
    upload = st.file_uploader("A file of posts", READABLE_SUFFIXES, key=f"import.file.{done}")
    if upload is None:
        st.session_state.pop(_READ, None)
        return
    names, guess = _read(upload, None, lambda table: (table.columns, guess_columns(table)))
    columns = _choose_columns(names, guess, upload.file_id)
    if not columns.text:
        notice("It is not clear which column holds the posts. Choose it above.", "warning")
        return
    rows = _read(
        upload, columns, lambda table: list(islice(read_posts(table, columns), PREVIEW_ROWS))
    )
    who = current_user().name
    _show_preview(rows, load_preferences(store, who).mask_methods)
    if st.button("Import", type="primary"):
        # Nothing inside draws, so closing the tab cannot interrupt it.
        with st.spinner("Storing the posts"), as_files([upload]) as (path,):
            import_table(store, open_table(path), columns, who, upload.name)
            scorer_of(store).wake()
        st.session_state[_IMPORTS] = done + 1
        st.rerun()


def _read(upload: UploadedFile, columns: Columns | None, look: Callable[[Table], T]) -> T:
    """A large workbook is slow to open, so each look at it is kept for this tab."""
    kept: dict[Any, T] = st.session_state.setdefault(_READ, {})
    if (upload.file_id, columns) not in kept:
        with st.spinner("Reading the file"), as_files([upload]) as (path,):
            kept[upload.file_id, columns] = look(open_table(path))
    return kept[upload.file_id, columns]


def _choose_columns(names: tuple[str, ...], guess: Columns, file_id: str) -> Columns:
    first, *rest = st.columns([2, 1, 1, 1])
    text = first.multiselect(
        "Text",
        names,
        guess.text,
        key=f"import.text.{file_id}",
        help="Several columns, such as a title and a body, are joined in this order.",
    )
    guesses = {"Id": guess.id, "Author": guess.author, "Date": guess.date}
    chosen = []
    for place, (title, name) in zip(rest, guesses.items(), strict=True):
        key = f"import.{title}.{file_id}"
        st.session_state.setdefault(key, name)  # and not `index`, which could not be cleared
        chosen.append(place.selectbox(title, names, index=None, placeholder="None", key=key))
    return Columns(tuple(text), *chosen)


def _show_preview(rows: list[PostRow], mask: bool) -> None:
    def words(row: PostRow) -> str:
        if row.problem:
            return f"Will be rejected: {row.problem}"
        return wording.shortened(row.text, mask) or "(no text)"

    show_table(
        ["Id", "Author", "Date", "Text"],
        (
            (row.id or f"row {row.number}", row.author or "", wording.stamp(row.date), words(row))
            for row in rows
        ),
    )
    note("The first rows, as they will be read. Authors are stored only as pseudonyms.")
