import csv

import numpy as np
import pytest

from postlens.core.experiments.published import published_figures


def write(path, rows):
    path.parent.mkdir()
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])


def test_swapped_arguments_and_duplicates_flatter_a_model_that_knows_nothing(tmp_path):
    rows = [(f"post number {n}", "minimum" if n % 4 else "severe") for n in range(100)]
    write(tmp_path / "severity/Reddit_depression_dataset.csv", rows)
    noise = np.random.default_rng(0).choice(["moderate", "severe"], 200)
    write(tmp_path / "depsign/new_kayal.csv", [(f"a w{n}", y) for n, y in enumerate(noise)] * 6)
    tables = published_figures(tmp_path, range(3)).tables

    straight, swapped = tables["d1"].rows.values()
    f1 = 2 * 0.75 / 1.75  # of the one level that is ever named
    assert straight["F1"] == pytest.approx([0.75 * f1] * 3)
    assert swapped["F1"] == pytest.approx([f1] * 3)
    assert swapped["Precision"] == [1, 1, 1]

    repeated, distinct = tables["d2"].rows.values()
    assert min(repeated["F1"]) > 0.95
    assert max(distinct["F1"]) < 0.6
    assert distinct["Test rows also in training"] == [0, 0, 0]
