"""From a table's rows to posts. Every row that is not empty gives exactly one `PostRow`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from xml.sax.saxutils import unescape

from postlens.core.records import MOST_CHARACTERS
from postlens.core.tables import names
from postlens.core.tables.cells import present
from postlens.core.tables.columns import Columns, checked
from postlens.core.tables.dates import DateColumn
from postlens.core.tables.reading import Table

_REDDIT_COLUMNS = {"selftext", "subreddit", "createdutc"}
_REDDIT_ENTITIES = {"&quot;": '"', "&#39;": "'", "&amp;#x200B;": "", "&#x200B;": ""}


@dataclass(frozen=True)
class PostRow:
    number: int  # from 1, not counting titles, the header and empty rows
    id: str | None  # None if the file gives none
    text: str  # may be empty, as when the post was deleted
    author: str | None
    date: datetime | None  # in UTC
    problem: str | None = None  # why the row is rejected; it never quotes the post


def read_posts(table: Table, columns: Columns) -> Iterator[PostRow]:
    """A wrong choice of columns is refused at the call, before any row is read."""
    return _posts(table, checked(table, columns))


def _posts(table: Table, columns: Columns) -> Iterator[PostRow]:
    from_reddit = any(names.plain(column) in _REDDIT_COLUMNS for column in table.columns)
    place = table.columns.index
    id_follows_text = columns.id and place(columns.id) > min(map(place, columns.text))
    date_name = columns.date or ""
    dates = DateColumn(date_name, lambda: (row.cells.get(date_name, "") for row in table.records()))
    for number, (cells, problem) in enumerate(table.records(), 1):
        post_id = present(cells, columns.id)
        if post_id and " " in post_id and cells.keys().isdisjoint(columns.text):
            problem = (
                problem or "The row has too few cells. Put quotes around text with line breaks."
            )
        if problem and (id_follows_text or " " in (post_id or "")):
            post_id = None  # the cells have shifted, so it may be a piece of the post
        text = "\n\n".join(filter(None, (present(cells, name) for name in columns.text)))
        if from_reddit:
            text = unescape(text, _REDDIT_ENTITIES)
        if not problem and len(text) > MOST_CHARACTERS:
            problem = f"The post is over {MOST_CHARACTERS:,} characters. Split it into parts."
        yield PostRow(
            number=number,
            id=post_id,
            text=text,
            author=present(cells, columns.author),
            date=dates.read(cells.get(date_name, "")) if columns.date else None,
            problem=problem,
        )
