"""The command tree. Commands import what is heavy when they run, so `--help` is quick."""

import sys

import typer

from postlens.core.cli import (
    data,
    evaluate,
    evidence,
    experiment,
    explain,
    heads,
    knowledge,
    report,
    review,
    score,
    train,
)
from postlens.core.errors import PostlensError

app = typer.Typer(
    help="Score posts for mental-health signals, and see why. Nothing leaves this machine.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which hold posts
    rich_markup_mode=None,
)
app.command()(explain.explain)
app.command()(score.score)
app.add_typer(data.app, name="data")
app.add_typer(heads.app, name="heads")
app.add_typer(knowledge.app, name="knowledge")
app.command()(train.train)
app.command()(evidence.evidence)
app.add_typer(review.app, name="review")
app.command()(evaluate.evaluate)
app.command()(report.report)
app.add_typer(experiment.app, name="experiment")


def run() -> None:
    """Run a command. An error that the user can cure is one line on stderr."""
    try:
        app(prog_name="postlens")
    except PostlensError as error:
        sys.exit(f"postlens: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(
            f"postlens: {place}{error.strerror}. Check the path, its permissions and the disk."
        )
