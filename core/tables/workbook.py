"""Spreadsheets."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from postlens.core.errors import PostlensError
from postlens.core.tables import names
from postlens.core.tables.cells import Contents, Record, cell_text
from postlens.core.tables.grid import Row, read_grid


def read_workbook(path: Path) -> Contents:
    """Every visible sheet of posts, one after another. Covers and notes are passed over."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [
                workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            ]
    except CalamineError:
        raise PostlensError(
            f"{path.name} is damaged, has a password or is not a workbook. Save it again as XLSX."
        ) from None
    sheets = [sheet for sheet in sheets if sheet.height]
    tables = [read_grid(partial(_rows, sheet)) for sheet in sheets]
    chosen = [table for table in tables if _names_posts(table)] or sorted(
        tables, key=lambda table: sum(1 for _ in table.records())
    )[-1:]
    columns = tuple(dict.fromkeys(column for table in chosen for column in table.columns))

    def records() -> Iterator[Record]:
        for table in chosen:
            yield from table.records()

    return Contents(columns, records)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    return ([cell_text(value) for value in row] for row in sheet.iter_rows())


def _names_posts(table: Contents) -> bool:
    return any(names.plain(column) in names.TEXT for column in table.columns)
