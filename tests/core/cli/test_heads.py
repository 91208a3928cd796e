import json

import pytest
from typer.testing import CliRunner

from postlens.core import Analyzer
from postlens.core.cli.app import app
from postlens.core.errors import PostlensError
from postlens.core.heads import versions
from postlens.models.bundle import SHIPPED, Bundle
from tests.core.heads.invented import invented_bundle, labelled_rows, write_rows

pytestmark = pytest.mark.usefixtures("few_resamples")

COLUMNS = "--text-column text --label-column label"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def postlens(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_add_approve_check_and_roll_back(tmp_path):
    write_rows(tmp_path / "a.csv", labelled_rows()[:72])
    write_rows(tmp_path / "b.csv", labelled_rows()[72:])
    data = f"a.csv b.csv {COLUMNS} --positive SLEEP --group-column team"
    printed = postlens(f"heads add sleep {data} --out new")
    for expected in ("Word counts", "split by author", "North", "bit for bit"):
        assert expected in printed
    assert (
        Analyzer.load("new").assess(["I cannot fall asleep at all."])[0].heads["sleep"].score > 0.5
    )
    assert versions.active_bundle() == SHIPPED

    postlens("heads approve new")
    assert "sleep" in postlens("heads list")
    assert "Version 2 is in use" in postlens(f"heads check sleep {data} --recalibrate")
    postlens("heads roll-back 0")
    assert versions.active_bundle() == SHIPPED
    assert "Added the head sleep." in postlens("heads history")


def test_a_refused_head_writes_nothing(tmp_path):
    write_rows(tmp_path / "a.csv", labelled_rows()[:72])
    with pytest.raises(PostlensError, match="72 cases and 0 others"):
        postlens(f"heads add sleep a.csv {COLUMNS} --positive sleep --out new")
    assert not (tmp_path / "new").exists()


def test_a_threshold_changes_only_when_saved(tmp_path):
    invented_bundle().save(tmp_path / "mine")
    postlens("heads use mine")
    command = "heads threshold worry --prevalence 0.02 --capacity 50 1000"
    assert "Cases missed" in postlens(command)
    assert Bundle.load(versions.active_bundle()).head("worry").threshold == 0.5
    postlens(f"{command} --save")
    assert Bundle.load(versions.active_bundle()).head("worry").threshold > 0.8
    with pytest.raises(PostlensError, match="one of"):
        postlens(f"{command} --sensitivity 0.9")


def test_evaluate_and_report_give_the_same_figures(tmp_path):
    invented_bundle().save(tmp_path / "mine")
    heads = json.loads(postlens("evaluate --json --bundle mine --head worry"))["heads"]
    auroc = f"{heads['worry']['metrics']['auroc']['head']['value']:.3f}"
    assert list(heads) == ["worry"]
    assert auroc in postlens("evaluate --bundle mine")
    postlens("report --bundle mine --model-card")
    postlens("report --bundle mine -o board.html")
    assert auroc in (tmp_path / "model-card.md").read_text("utf-8")
    assert f"AUROC {auroc}" in (tmp_path / "board.html").read_text("utf-8")
