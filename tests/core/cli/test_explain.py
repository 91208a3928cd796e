import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from postlens.core import PostlensError
from postlens.core.cli.app import app

POST = "I can’t sleep.\r\nI don’t want to be here anymore \x1b[2J"


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, ["explain", *arguments], input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_is_the_librarys_result(analyzer, tmp_path, encoding):
    (tmp_path / "post.txt").write_bytes(POST.encode(encoding))
    printed = run(str(tmp_path / "post.txt"), "--head", "stress", "--json").stdout
    assert json.loads(printed) == analyzer.explain(POST, "stress").to_dict()


def test_statements_come_first_and_cannot_steer_the_terminal():
    printed = run("-", stdin=POST).stdout
    assert printed.startswith("STATEMENTS") and "own: “I don’t want to be here" in printed
    assert "\x1b" not in printed and "labelled minimal" not in printed


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "empty"), ("word " * 50_000, "200,000")], ids=["empty", "long"]
)
def test_bad_text_is_refused(text, cause):
    with pytest.raises(PostlensError, match=cause):
        run(stdin=text)


def test_help_imports_nothing_heavy():
    heavy = {"torch", "sklearn", "streamlit"}
    code = f"import sys, postlens.dashboard.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
