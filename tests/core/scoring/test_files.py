import json
import subprocess
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from postlens.core.cli.app import app
from postlens.core.errors import PostlensError
from postlens.core.scoring.engine import OneProcess, cut
from postlens.core.scoring.files import score_file
from postlens.core.scoring.progress import open_progress
from postlens.core.scoring.scorer import Scorer
from postlens.core.tables.columns import Columns
from postlens.core.tables.reading import open_table
from postlens.models.bundle import SHIPPED
from tests.core.scoring.runs import SCORE, TEXTS, wait_for_scores, write_posts

CASES = Path(__file__).parents[2] / "cases" / "files"


class Stopping(OneProcess):
    """Scores the second pair of rows, and stops as on Ctrl-C."""

    def score(self, job, gaps):
        part = list(cut(gaps, 2))[1]
        yield part, Scorer(job).score(part)
        raise KeyboardInterrupt


def run(*arguments):
    return CliRunner().invoke(app, ["score", *map(str, arguments)], catch_exceptions=False)


def rows_of(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    return [json.loads(line) for line in path.read_text().splitlines()]


def assert_as_the_library(rows, analyzer, count):
    assessments = analyzer.assess(TEXTS)
    assert [row["id"] for row in rows] == [f"{n:04}" for n in range(count)]
    for n, row in enumerate(rows):
        one = assessments[n % len(TEXTS)]
        expected = {"id": row["id"], "status": one.status, "statement": one.statement or ""}
        for name in analyzer.bundle.heads:
            head = one.heads.get(name)
            expected |= {name: head and head.score, f"{name}_flagged": head and head.flagged}
        assert row == pytest.approx(expected | {"reason": one.reason or ""}, abs=1e-4)


@pytest.fixture(autouse=True)
def load_the_shipped_bundle_once(analyzer, monkeypatch):
    load = type(analyzer).load
    monkeypatch.setattr(
        type(analyzer),
        "load",
        lambda folder, threads: analyzer if folder == SHIPPED.resolve() else load(folder, threads),
    )


@pytest.fixture
def stopped(tmp_path):
    source, output = write_posts(tmp_path / "posts.csv", range(6)), tmp_path / "out.jsonl"
    with pytest.raises(KeyboardInterrupt):
        score_file(source, output, engine=Stopping())
    return source, output


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_rows_hold_the_librarys_scores(analyzer, tmp_path, name):
    said = run(write_posts(tmp_path / "posts.csv", range(5)), "-o", tmp_path / name).stderr
    assert_as_the_library(rows_of(tmp_path / name), analyzer, 5)
    assert "3 assessed, 2 could not be assessed, 0 rejected" in said and "Read first: 1" in said


def test_every_saved_form_gives_the_same_output(tmp_path):
    outputs = set()
    for source in CASES.glob("[et]*"):
        run(source, "-o", tmp_path / "out.csv")
        outputs.add((tmp_path / "out.csv").read_bytes())
    ids = [row["id"] for row in open_table(tmp_path / "out.csv").rows()]
    assert len(outputs) == 1 and ids == ["007", "1234567890123456789", "9"]


def test_rejected_rows_keep_their_place_and_have_no_score(tmp_path):
    source = tmp_path / "posts.csv"
    source.write_text(
        f"key,date,a,b\n=k,01/02/2024,I want,to die\nk2,,{'so long ' * 30_000},\n,,one,too,many\n"
    )
    options = ["--text-column", "A", "--text-column", "b", "--id-column", "key"]
    run(source, "-o", tmp_path / "out.csv", *options)
    rows = list(open_table(tmp_path / "out.csv").rows())
    assert [(row["id"], row["status"], bool(row["suicide"])) for row in rows] == [
        ("'=k", "assessed", True),
        ("k2", "rejected", False),
        ("row 3", "rejected", False),
    ]
    assert "200,000" in rows[1]["reason"] and "more cells" in rows[2]["reason"]


def test_shards_are_joined_in_order_of_name(tmp_path):
    (tmp_path / "in").mkdir()
    write_posts(tmp_path / "in/a.parquet", [0])
    write_posts(tmp_path / "in/b.parquet", [])
    (tmp_path / "in/c.csv").write_text("text\nNA\n")
    (tmp_path / "in/_SUCCESS").write_text("done")
    score_file(tmp_path / "in", tmp_path / "out.jsonl")
    assert [row["id"] for row in rows_of(tmp_path / "out.jsonl")] == ["0000", "c.csv row 1"]


def test_a_killed_run_resumes_and_leaves_no_text(analyzer, tmp_path):
    (tmp_path / "out").mkdir()
    source, output = write_posts(tmp_path / "posts.csv", range(1300)), tmp_path / "out/out.jsonl"
    with subprocess.Popen([*SCORE, source, "-o", output]) as process:
        try:
            wait_for_scores(process, output)
        finally:
            process.kill()
    assert not output.exists()
    assert not any(b"zucchini" in path.read_bytes() for path in output.parent.iterdir())
    assert 0 < score_file(source, output).resumed < 1300
    assert_as_the_library(rows_of(output), analyzer, 1300)
    assert list(output.parent.iterdir()) == [output]


def test_gaps_on_both_sides_are_filled(analyzer, stopped):
    assert score_file(*stopped).resumed == 2
    assert_as_the_library(rows_of(stopped[1]), analyzer, 6)


def test_a_changed_input_starts_again(stopped):
    source, output = stopped
    source.write_bytes(source.read_bytes().replace(b"0002", b"0009"))
    assert score_file(source, output).resumed == 0
    assert rows_of(output)[2]["id"] == "0009"


def test_other_columns_start_again(stopped):
    assert score_file(*stopped, Columns(("id",))).resumed == 0


def test_a_changed_bundle_starts_again(analyzer, stopped, tmp_path):
    heads = {"stress": analyzer.bundle.heads["stress"]}
    replace(analyzer.bundle, heads=heads).save(tmp_path / "bundle")
    source, output = stopped
    assert "Starting again" in run(source, "-o", output, "--bundle", tmp_path / "bundle").stderr
    names = ["id", "status", "statement", "stress", "stress_flagged", "reason"]
    assert [list(row) for row in rows_of(output)] == [names] * 6


def test_an_input_that_changes_during_the_run_gives_no_output(tmp_path):
    class Meddling(OneProcess):
        def score(self, job, gaps):
            write_posts(job.root, range(3))
            return super().score(job, gaps)

    with pytest.raises(PostlensError, match="changed while"):
        score_file(write_posts(tmp_path / "a.csv", [1]), tmp_path / "b.csv", engine=Meddling())
    assert not (tmp_path / "b.csv").exists()


def test_two_runs_cannot_share_an_output(tmp_path):
    with open_progress(tmp_path / "b.csv"), pytest.raises(PostlensError, match="Another run"):
        score_file(write_posts(tmp_path / "a.csv", [1]), tmp_path / "b.csv")


@pytest.mark.parametrize(
    ("source", "output", "cause"),
    [
        ("a.csv", "a.csv", "is the input"),
        ("a.csv", "link.csv", "is the input"),
        (".", "b.csv", "read as a shard"),
        ("a.csv", "b.doc", "cannot write"),
        ("a.csv", "nowhere/b.csv", "folder that exists"),
        ("missing.csv", "b.csv", "no file at"),
    ],
)
def test_refusals_touch_nothing(tmp_path, source, output, cause):
    folder = tmp_path / "files"
    folder.mkdir()
    before = write_posts(folder / "a.csv", [1]).read_bytes()
    (folder / "link.csv").symlink_to("a.csv")
    with pytest.raises(PostlensError, match=cause):
        score_file(folder / source, folder / output)
    assert [path.read_bytes() for path in folder.iterdir()] == [before] * 2
