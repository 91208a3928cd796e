from pathlib import Path

import pytest

from postlens.core.errors import PostlensError
from postlens.core.experiments.catalogue import EXPERIMENTS
from postlens.core.experiments.results import SHIPPED, Result, Table, load_results, spread


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([0.7, 0.8, 0.9], "0.800 ± 0.100"),
        ([-0.02, -0.02], "−0.020 ± 0.000"),
        ([-0.0001, 0.0], "0.000 ± 0.000"),
        ([1200, 1200], "1,200 ± 0"),
        ([12.0, 14.0], "13.0 ± 1.4"),
    ],
)
def test_spread(values, shown):
    assert spread(values) == shown


def test_a_result_survives_saving(tmp_path):
    result = Result("demo", "How.", {"a": Table("A", "Note", "δ", {"0.1": {"F1": [0.5, 0.75]}})})
    result.save(tmp_path)
    assert load_results(tmp_path) == {"demo": result}


@pytest.mark.parametrize("contents", ["", "[]", '{"tables": 3}'])
def test_another_file_is_named(contents, tmp_path):
    (tmp_path / "notes.json").write_text(contents)
    with pytest.raises(PostlensError, match=r"notes\.json"):
        load_results(tmp_path)


def test_every_experiment_ships_a_result_over_three_seeds():
    shipped = load_results(SHIPPED)
    assert shipped.keys() == EXPERIMENTS.keys()
    tables = [table for result in shipped.values() for table in result.tables.values()]
    assert min(len(v) for t in tables for row in t.rows.values() for v in row.values()) >= 3


def test_the_manual_quotes_only_shipped_figures():
    manual = (Path(__file__).parents[3] / "docs/experiments.md").read_text("utf-8")
    tables = [t for result in load_results(SHIPPED).values() for t in result.tables.values()]
    shipped = {cell for table in tables for row in table.cells()[1] for cell in row}
    quoted = {cell.strip() for cell in manual.split("|") if "±" in cell and "\n" not in cell}
    assert quoted
    assert quoted <= shipped
