import csv
import io
import zipfile

import pyarrow.parquet as pq
import pytest

from postlens.core.errors import PostlensError
from postlens.core.tables.reading import open_table
from postlens.core.tables.writing import table_bytes, write_table

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1", "{=1+1}"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".parquet"])
def test_what_is_written_reads_back(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    row = {"id": "007", "text": 'a "café",\nlater', "score": -0.25, "flagged": True, "note": None}
    write_table(path, list(row), iter([row]))
    assert list(open_table(path).rows()) == [
        row | {"score": "-0.25", "flagged": "true", "note": ""}
    ]
    assert path.stat().st_mode & 0o077 == 0


def test_no_csv_cell_is_a_formula():
    rows = [{"=name": text} for text in [*FORMULAS[:-1], "-5"]]
    content = table_bytes(".csv", ["=name"], rows).decode("utf-8-sig")
    *cells, number = [cell for (cell,) in csv.reader(io.StringIO(content))]
    assert cells[:2] == ["'=name", "'=1+1"] and all(cell[0] == "'" for cell in cells)
    assert number == "-5"


def test_no_workbook_cell_is_a_formula_or_link():
    rows = [{"text": text} for text in [*FORMULAS, "https://example.org"]]
    with zipfile.ZipFile(io.BytesIO(table_bytes(".xlsx", ["text"], rows))) as workbook:
        sheet = workbook.read("xl/worksheets/sheet1.xml").decode()
    assert sheet.count('t="s"') == len(rows) + 1 and "<f" not in sheet and "hyperlink" not in sheet


def test_a_download_is_marked_as_utf8_for_excel():
    assert table_bytes(".csv", ["text"], [{"text": "é"}]) == "text\r\né\r\n".encode("utf-8-sig")


def test_given_types_hold_for_a_column_with_no_values(tmp_path):
    write_table(tmp_path / "out.parquet", {"score": float}, [{"score": None}])
    assert pq.read_schema(tmp_path / "out.parquet").field("score").type == "double"


def test_a_failure_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "out.xlsx"
    path.write_text("old")
    with pytest.raises(PostlensError, match="Export as CSV"):
        write_table(path, ["text"], [{"text": "x" * 40_000}])
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]
