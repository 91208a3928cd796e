"""A column of dates, however it is spelt."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import cached_property

from dateutil import parser

from postlens.core.errors import PostlensError

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)\b")
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2}


class DateColumn:
    """Reads dates as UTC. The whole column settles whether the day or the month is first."""

    def __init__(self, name: str, cells: Callable[[], Iterable[str]]) -> None:
        self._name = name
        self._cells = cells

    def read(self, cell: str) -> datetime | None:
        """None if the cell is no date: that is no reason to leave a post unread."""
        cell = cell.strip()
        if not cell or len(cell) > 64:
            return None
        try:
            moment = self._parse(cell)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            return None

    def _parse(self, cell: str) -> datetime:
        if _NUMBER.fullmatch(cell) and not (cell.isdigit() and len(cell) in (8, 14)):
            return _from_number(float(cell.replace(",", ".")))
        day_first = False
        if found := _YEAR_LAST.match(cell):
            first, second = int(found[1]), int(found[3])
            settled = max(first, second) > 12 or first == second
            day_first = first > 12 if settled else found[2] == "." or self._day_first
        moment = parser.parse(cell, dayfirst=day_first, default=datetime.min, tzinfos=_zone)
        if moment.year == datetime.min.year:
            raise ValueError("no year")
        return moment

    @cached_property
    def _day_first(self) -> bool:
        orders = set()
        for cell in self._cells():
            found = _YEAR_LAST.match(cell.strip())
            if found and max(int(found[1]), int(found[3])) > 12:
                orders.add(int(found[1]) > 12)
        if len(orders) != 1:
            raise PostlensError(
                f"Dates such as 01/02/2024 in the column {self._name!r} could have the day or the "
                "month first. Write them as 2024-02-01, or choose no date column."
            )
        return orders.pop()


def _zone(name: str | None, offset: int | None) -> int:
    return offset if offset is not None else _ZONE_HOURS.get(name or "", 0) * 3600


def _from_number(number: float) -> datetime:
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 < number / per_second < 1e10:
            return _UNIX_EPOCH + timedelta(seconds=number / per_second)
    raise ValueError("not a timestamp")
