import csv

import pytest

from postlens.core import PostlensError
from postlens.core.review.export import SELECTED_SAMPLE, export
from postlens.core.tables.reading import open_table
from postlens.core.tables.writing import write_table
from tests.core.review.filling import act, exported

FORMULA = "=1+1 is all I can manage today"


@pytest.fixture(autouse=True)
def decided(store, fill):
    fill(**{"007": {"text": FORMULA, "author": "kim_smith"}, "1234567890123456789": {}, "9": {}})
    act(store, "007", "confirm", "@ann", note="-2+3")
    act(store, "1234567890123456789", "dismiss")


def write(store, path, kind, **options):
    table = export(store, kind, "lead", **options)
    write_table(path, table.columns, table.rows)
    return path


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
def test_ids_come_back_intact_and_text_only_if_asked(store, tmp_path, suffix):
    for kind in ("decisions", "log", "rows"):
        rows = list(open_table(write(store, tmp_path / f"out.{suffix}", kind)).rows())
        assert [row["id"] for row in rows if row["id"]][:2] == ["007", "1234567890123456789"]
        assert "manage" not in str(rows) and "kim_smith" not in str(rows)


def test_no_cell_is_a_formula(store, tmp_path):
    for kind in ("decisions", "log", "labels", "rows"):
        with write(store, tmp_path / "out.csv", kind, with_text=True).open(newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert f"'{FORMULA}" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_labels_are_marked_as_selected_and_leave_out_disputes(store):
    labels = exported(store, "labels", with_text=True)
    assert [(row["label"], row["sample"]) for row in labels] == (
        [("confirmed", SELECTED_SAMPLE), ("dismissed", SELECTED_SAMPLE)]
    )
    act(store, "007", "dismiss", "bo", second_read=True)
    assert len(exported(store, "labels", with_text=True)) == 1
    with pytest.raises(PostlensError, match="--with-text"):
        exported(store, "labels")


def test_the_log_records_imports_and_exports_too(store, fill):
    second = fill(other={})
    assert exported(store, "decisions", with_text=True, batch_id=second) == []
    lines = exported(store, "log")
    assert [line["action"] for line in lines] == (
        ["import", "confirm", "dismiss", "import", "export", "export"]
    )
    assert lines[-2]["detail"] == "decisions, with text, batch 2"
