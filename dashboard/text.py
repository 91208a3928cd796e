"""Showing text as text. Most Streamlit calls read Markdown, which rewrites words and loads images.

For anything that a user wrote, use `note`, `notice`, `show_table`, `st.text`, or `show_html` on
`Markup("<p>{}</p>").format(text)`, which escapes. Pass widget labels and options through `label`.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import streamlit as st
from markupsafe import Markup, escape

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Emoji codes, arrows and links are found after escapes are undone, so they need breaking up.
_REWRITTEN = re.compile(r"(?<=[:@])(?=\S)|(?<=[-<>~])(?=[-=>])|(?<=www)(?=\.)")


def show_html(html: Markup) -> None:
    """A plain string is escaped, so forgetting `Markup` shows tags instead of running them."""
    st.html(str(escape(html)))


def note(text: str) -> None:
    """Quiet supporting text. Use it for `st.caption`, whose contrast is too low."""
    show_html(Markup('<p class="pl-note">{}</p>').format(text))


def notice(text: str, kind: Literal["info", "success", "warning", "error"] = "info") -> None:
    role = "alert" if kind == "error" else "status"
    show_html(Markup('<p class="pl-notice pl-{}" role="{}">{}</p>').format(kind, role, text))


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    show_html(table(columns, rows))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """A small table that a screen reader can read. Cells are escaped unless they are `Markup`."""
    head = _each('<th scope="col">{}</th>', columns)
    body = _each("<tr>{}</tr>", (_each("<td>{}</td>", row) for row in rows))
    return Markup(
        '<div class="pl-table" tabindex="0"><table><thead><tr>{}</tr></thead>'
        "<tbody>{}</tbody></table></div>"
    ).format(head, body)


def label(text: str) -> str:
    """`text`, made safe where Streamlit reads Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", _REWRITTEN.sub("\u2060", " ".join(text.split())))


def _each(pattern: str, values: Iterable[object]) -> Markup:
    return Markup().join(Markup(pattern).format(value) for value in values)
