"""Which columns hold the post, its id, its author and its date."""

from dataclasses import dataclass
from statistics import fmean

from postlens.core.errors import PostlensError
from postlens.core.tables import names
from postlens.core.tables.cells import present
from postlens.core.tables.grid import SAMPLE_ROWS
from postlens.core.tables.reading import Table

LEAST_PROSE_WORDS = 3


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...]  # joined in this order, such as a title and a body
    id: str | None = None
    author: str | None = None
    date: str | None = None


def guess_columns(table: Table) -> Columns:
    """`text` is empty when no column stands out. The user must then choose."""
    text = _text_columns(table)
    others = [column for column in table.columns if column not in text]
    id_column, author, date = (
        next(iter(_named(others, wanted)), None) for wanted in (names.ID, names.AUTHOR, names.DATE)
    )
    return Columns(text, id_column, author, date)


def checked(table: Table, columns: Columns) -> Columns:
    """The same choice, spelt as the table spells it."""
    if not columns.text:
        raise PostlensError(
            f"It is not clear which column of {table.path.name} holds the posts. "
            f"Choose the text column from: {table.column_list}."
        )
    id_column, author, date = (
        table.column(name) if name else None for name in (columns.id, columns.author, columns.date)
    )
    return Columns(tuple(map(table.column, columns.text)), id_column, author, date)


def _named(columns: list[str], wanted: list[str]) -> list[str]:
    return [column for name in wanted for column in columns if names.plain(column) == name]


def _text_columns(table: Table) -> tuple[str, ...]:
    columns = list(table.columns)
    sample = [
        {name: present(row, name) or "" for name in row} for row in table.preview(SAMPLE_ROWS)
    ]
    words = {
        column: fmean([len(row[column].split()) for row in sample if row[column]] or [0])
        for column in columns
    }
    familiar = _named(columns, names.TEXT)
    # Outside Reddit, a one-word title or subject is "Dr" or a participant's code.
    titles = [
        name
        for name in _named(columns, names.TITLE)
        if words[name] != 1 or _named(columns, ["selftext"])
    ][:1]
    prose = [name for name in columns if words[name] >= LEAST_PROSE_WORDS and name not in titles]
    # A familiar name wins, unless it holds counts or codes while another column holds prose.
    bodies = [name for name in familiar if words[name] > 1 or not words[name]] or (
        [] if prose else familiar
    )
    if bodies:
        if prose and not any(words[name] for name in (*titles, *bodies)):
            return ()
        first = next((name for name in bodies if words[name]), bodies[0])
        # Posts and comments in one file keep their words in different columns.
        alternatives = [
            name
            for name in bodies
            if name != first and not any(row[name] and row[first] for row in sample)
        ]
        return (*titles, first, *alternatives)
    prose.sort(key=words.__getitem__, reverse=True)
    if len(prose) > 1 and words[prose[0]] < 2 * words[prose[1]]:
        return ()
    return (*titles, *prose[:1]) or (table.columns if len(columns) == 1 else ())
