"""A user's labelled files, as posts to learn from or to test on. Every row is accounted for."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from postlens.core.errors import PostlensError
from postlens.core.review.export import SELECTED_SAMPLE
from postlens.core.tables.columns import Columns, guess_columns
from postlens.core.tables.posts import read_posts
from postlens.core.tables.reading import Table, open_table
from postlens.core.text.document import Document

MOST_ROWS = 50_000
MOST_VALUES = 50  # in a label or group column; with more, it holds ids or prose
FEWEST_OF_EACH = 20

_LONGEST_QUOTED_LABEL = 4  # words; a longer one may be a post, which no message may hold
_WHOLE_NUMBER = re.compile(r"^(-?\d+)[.,]0+$")


@dataclass(frozen=True)
class LabelledColumns:
    text: tuple[str, ...]
    label: str
    author: str | None = None
    group: str | None = None


@dataclass(frozen=True, order=True)
class LabelledPost:
    text: str
    label: int
    author: str  # empty where none is known
    group: str  # the group column's value, or else the file's name


@dataclass(frozen=True)
class LabelledPosts:
    posts: tuple[LabelledPost, ...]  # in an order that the files' own does not affect
    files: tuple[str, ...]
    left_out: dict[str, int]  # rows, by reason
    selected: bool  # exported from the review queue, so not a random sample

    @property
    def texts(self) -> list[str]:
        return [post.text for post in self.posts]

    @property
    def labels(self) -> np.ndarray:
        return np.array([post.label for post in self.posts], np.int64)

    @property
    def groups(self) -> np.ndarray:
        return np.array([post.group for post in self.posts])

    @property
    def words(self) -> np.ndarray:
        return np.array([len(post.text.split()) for post in self.posts], np.int32)

    @property
    def account(self) -> str:
        rows = len(self.posts) + sum(self.left_out.values())
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
        used = f"Of {rows:,} rows, {len(self.posts):,} were used."
        if reasons:
            used += f" Left out: {reasons}."
        if self.selected:
            used += " They are a selected sample from the queue, so the figures may flatter."
        return used

    def require_both_labels(self, positive_from: int) -> None:
        cases = int(np.sum(self.labels >= positive_from))
        others = len(self.posts) - cases
        if min(cases, others) < FEWEST_OF_EACH:
            raise PostlensError(
                f"Too few posts: {cases:,} cases and {others:,} others. "
                f"Label at least {FEWEST_OF_EACH} of each, and 200 if you can. {self.account}"
            )


def load_tables(paths: Sequence[Path]) -> list[Table]:
    """The files, held in memory, so that an upload can leave the disk at once."""
    tables, room = [], MOST_ROWS
    for table in map(open_table, paths):
        records = list(islice(table.records(), room + 1))
        room -= len(records)
        if room < 0:
            raise PostlensError(f"There are over {MOST_ROWS:,} rows. Use a random sample of them.")
        tables.append(replace(table, records=records.__iter__))
    return tables


def guess_author(tables: Sequence[Table]) -> str | None:
    """The column that every file seems to keep its authors in."""
    guesses = {guess_columns(table).author for table in tables}
    return guesses.pop() if len(guesses) == 1 else None


def value_counts(tables: Sequence[Table], column: str) -> dict[str, int]:
    """Rows for each value, commonest first. Values that differ in case or spacing are one."""
    cells = Counter(cell for table in tables for cell in _cells(table, column) if cell)
    spellings: dict[str, list[str]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: (-cells[cell], cell)):
        spellings[plain_value(cell)].append(cell)
    if len(spellings) > MOST_VALUES:
        raise PostlensError(
            f"The column {column!r} holds {len(spellings):,} different values. "
            f"Choose a column with {MOST_VALUES} at most."
        )
    counts = Counter({alike[0]: sum(map(cells.__getitem__, alike)) for alike in spellings.values()})
    return dict(counts.most_common())


def plain_value(cell: str) -> str:
    """Equal for `Yes` and `yes `, and for `1` and `1.0`."""
    return _WHOLE_NUMBER.sub(r"\1", " ".join(cell.casefold().split()))


def yes_or_no(values: Sequence[str], positive: Sequence[str]) -> dict[str, int]:
    """The meaning of each label value: 1 for those in `positive`, and 0 for the rest."""
    wanted = set(map(plain_value, positive))
    if not wanted or not wanted <= set(map(plain_value, values)):
        raise PostlensError(
            f"Name the label that marks a case. The label column holds: {_listed(values)}."
        )
    return {value: int(plain_value(value) in wanted) for value in values}


def as_levels(values: Sequence[str], levels: Sequence[str]) -> dict[str, int]:
    """The meaning of each label value, for an ordinal head whose levels the file names."""
    indices = {plain_value(level): index for index, level in enumerate(levels)}
    unknown = [value for value in values if plain_value(value) not in indices]
    if unknown:
        raise PostlensError(
            f"These labels are not this head's levels: {_listed(unknown)}. "
            f"Rename them to {', '.join(levels)}, or match them up on the Heads page."
        )
    return {value: indices[plain_value(value)] for value in values}


def read_labelled(
    tables: Sequence[Table], columns: LabelledColumns, meanings: dict[str, int]
) -> LabelledPosts:
    """`meanings` gives each label value's index. A row with any other value is left out."""
    indices = {plain_value(value): index for value, index in meanings.items()}
    group_names = value_counts(tables, columns.group) if columns.group else {}
    spelling = {plain_value(name): name for name in group_names}
    left_out: Counter[str] = Counter()
    copies: dict[str, list[LabelledPost]] = defaultdict(list)
    for table in tables:
        _check_roles(table, columns)
        labels = _cells(table, columns.label)
        groups = [table.path.name] * len(labels)
        if columns.group:
            cells = _cells(table, columns.group)
            groups = [spelling.get(plain_value(cell), "Not given") for cell in cells]
        rows = read_posts(table, Columns(columns.text, author=columns.author))
        for row, label, group in zip(rows, labels, groups, strict=True):
            index = indices.get(plain_value(label))
            if row.problem:
                left_out["broken or too long"] += 1
            elif index is None:
                left_out["with a label that was not chosen" if label else "with no label"] += 1
            elif Document.of(row.text).refusal():
                left_out["empty, too short or not in English"] += 1
            else:
                post = LabelledPost(row.text, index, plain_value(row.author or ""), group)
                copies[_text_key(row.text)].append(post)
    posts = []
    for key in sorted(copies):
        alike = copies[key]
        if len({post.label for post in alike}) > 1:
            left_out["repeated with different labels"] += len(alike)
        else:
            posts.append(min(alike))
            left_out["repeated"] += len(alike) - 1
    files = tuple(table.path.name for table in tables)
    selected = any(SELECTED_SAMPLE in row.values() for table in tables for row in table.preview(1))
    return LabelledPosts(tuple(posts), files, dict(+left_out), selected)


def _cells(table: Table, column: str) -> list[str]:
    """A broken row gives an empty cell, since its own may have shifted."""
    name = table.column(column)
    return ["" if problem else cells.get(name, "").strip() for cells, problem in table.records()]


def _check_roles(table: Table, columns: LabelledColumns) -> None:
    text = set(map(table.column, columns.text))
    if any(name and table.column(name) in text for name in (columns.label, columns.group)):
        raise PostlensError("A column of posts cannot also be the label or group. Choose another.")
    author, group = (name and table.column(name) for name in (columns.author, columns.group))
    if group and group == author:  # groups are saved with the head, and authors must not be
        raise PostlensError("The author column cannot also be the group. Choose another.")


def _listed(values: Sequence[str]) -> str:
    short = [value if len(value.split()) <= _LONGEST_QUOTED_LABEL else "…" for value in values]
    return ", ".join(" ".join(value.split())[:40] for value in short) or "no labels"


def _text_key(text: str) -> str:
    """Equal for copies of a post that differ in case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())
