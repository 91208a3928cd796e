from datetime import UTC, datetime

import pytest

from postlens.core.errors import PostlensError
from postlens.core.tables.dates import DateColumn

NOON = datetime(2024, 2, 1, 12, tzinfo=UTC)


def read(cell, *others):
    return DateColumn("date", lambda: [cell, *others]).read(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-02-01 12:00",
        "2024-02-01T13:00:00+01:00",
        "2024/02/01 12:00:00 UTC",
        "1 February 2024 12:00",
        "Feb 1, 2024 7:00 AM EST",
        "Thu Feb 01 12:00:00 +0000 2024",
        "01.02.2024 12:00",
        "20240201120000",
        "1706788800",
        "1706788800.0",
        "1706788800000",
        "45323.5",
    ],
)
def test_spellings(cell):
    assert read(cell) == NOON


def test_the_column_settles_day_and_month():
    assert read("01/02/2024 12:00", "25/02/2024") == NOON
    assert read("2/1/24 12:00 PM", "2/25/24") == NOON


@pytest.mark.parametrize("others", [[], ["25/02/2024", "02/25/2024"]])
def test_an_ambiguous_column_is_never_guessed(others):
    with pytest.raises(PostlensError, match="day or the month first"):
        read("01/02/2024", *others)


@pytest.mark.parametrize("cell", ["", "unknown", "12:30", "7", "March 3", "2024-13-45", "1e999"])
def test_what_is_no_date_is_not_made_into_one(cell):
    assert read(cell) is None
