"""Downloads of the decisions, the log and labels."""

import streamlit as st

from postlens.core.review.export import Kind, export
from postlens.core.review.store import Store
from postlens.core.tables.writing import MOST_SHEET_CELL_CHARACTERS, table_bytes
from postlens.dashboard.downloads import download_button
from postlens.dashboard.identity import current_user
from postlens.dashboard.text import note

_FORMATS = {"CSV": "csv", "Excel": "xlsx", "JSON Lines": "jsonl"}


def show_exports(store: Store) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        chosen = st.radio("Format", list(_FORMATS), horizontal=True, label_visibility="collapsed")
        with_text = st.checkbox("Include the posts’ text")
    suffix = _FORMATS[chosen]
    if with_text and suffix == "xlsx":
        note(
            f"Excel cannot hold a post of over {MOST_SHEET_CELL_CHARACTERS:,} characters. CSV can."
        )
    decisions, log, labels = st.columns(3, border=True)
    with decisions:
        offer_export(store, "decisions", "Decisions", suffix, with_text)
        note("A row for each decided post, under its original id.")
    with log:
        offer_export(store, "log", "Audit log", suffix, with_text)
        note("Everything that was done, in order, with undos, imports, exports and purges.")
    with labels:
        if with_text:
            offer_export(store, "labels", "Labels for a new head", suffix, with_text)
        else:
            st.button("Labels for a new head", icon=":material/download:", disabled=True)
        note("It needs the text. These posts are a selected sample, and the file says so.")
    note("Reviewers’ notes are exported as written. A purge cannot reach a downloaded file.")


def offer_export(
    store: Store,
    kind: Kind,
    title: str,
    suffix: str = "csv",
    with_text: bool = False,
    batch_id: int | None = None,
) -> None:
    who = current_user().name

    def build() -> bytes:
        table = export(store, kind, who, with_text=with_text, batch_id=batch_id)
        return table_bytes(suffix, table.columns, table.rows)

    download_button(title, build, f"postlens-{kind}.{suffix}", key=f"export.{kind}.{batch_id}")
