import csv
from pathlib import Path

import pytest
from typer.testing import CliRunner

from postlens.core import PostlensError
from postlens.core.cli.app import app
from postlens.core.review.store import URL_VARIABLE, open_store
from tests.core.review.filling import act, import_file

REDDIT = Path(__file__).parents[2] / "cases" / "files" / "reddit_export.jsonl"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.delenv(URL_VARIABLE, raising=False)
    monkeypatch.chdir(tmp_path)


def review(*arguments, answer=None):
    command = ["review", *map(str, arguments)]
    return CliRunner().invoke(app, command, input=answer, catch_exceptions=False).stdout


def test_import_export_and_purge():
    assert "4 read = 3 scored + 0 duplicate + 1 cannot assess" in review("import", REDDIT)
    assert "4 read = 0 scored + 4 duplicate" in review("import", REDDIT)
    act(open_store(), "a1", "escalate")
    review("export", "-o", "decisions.csv")
    (row,) = csv.DictReader(Path("decisions.csv").read_text().splitlines())
    assert (row["id"], row["status"], "text" in row) == ("a1", "escalated", False)

    assert "Purged" not in review("purge", "--author", "user_1", answer="n\n")
    assert "Purged: 2." in review("purge", "--author", "user_1", "--yes")
    assert "2 purged" in review("status")
    with pytest.raises(PostlensError, match="either --batch or --author"):
        review("purge")


def test_a_preview_follows_the_chosen_columns_and_stores_nothing(home):
    lines = review("import", REDDIT, "--preview", "--author-column", "", "--text-column", "Title")
    assert "text: title; id: id; author: none; date: created_utc" in lines
    assert "this is goodbye" in lines and "user_1" not in lines
    assert not (home / "review.db").exists()


def test_resume_scores_what_was_left():
    import_file(open_store(), REDDIT)
    assert "Still to score: 4" in review("status")
    assert "3 scored" in review("resume")
