"""`postlens heads`: add, check, tune, approve and roll back."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from postlens.core.cli.options import BundleOption
from postlens.core.errors import PostlensError

if TYPE_CHECKING:
    from postlens.core.heads.features import Progress
    from postlens.core.heads.labelled import LabelledPosts
    from postlens.core.heads.versions import Change

app = typer.Typer(help="Add, check and tune heads, and roll changes back.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The head's name.")]
Files = Annotated[list[Path], typer.Argument(help="One or more files of labelled posts.")]
Folder = Annotated[Path, typer.Argument(help="A bundle folder.")]
TextColumns = Annotated[list[str], typer.Option(help="The posts. Repeat it to join columns.")]
LabelColumn = Annotated[str, typer.Option(help="The labels.")]
AuthorColumn = Annotated[
    str | None, typer.Option(help="The writers, to split by. [default: guessed from its name]")
]
GroupColumn = Annotated[str | None, typer.Option(help="A column to break the results down by.")]
SensitivityOption = Annotated[
    float | None, typer.Option(help="The share of cases that the threshold should find.")
]
_POSITIVE = typer.Option(help="The label that marks a case, in any letter case. Repeatable.")


@app.command("list")
def list_heads(bundle: BundleOption = None) -> None:
    """List the heads, with their thresholds and how well they work."""
    from postlens.core.heads.versions import active_bundle
    from postlens.core.report import tables
    from postlens.core.report.terminal import print_listing
    from postlens.models.bundle import Bundle

    print_listing(tables.overview(Bundle.load(bundle or active_bundle())))


@app.command()
def add(
    name: Name,
    files: Files,
    text_column: TextColumns,
    label_column: LabelColumn,
    positive: Annotated[list[str], _POSITIVE],
    out: Annotated[Path, typer.Option(help="The folder for the new bundle.")],
    author_column: AuthorColumn = None,
    group_column: GroupColumn = None,
    sensitivity: SensitivityOption = None,
    title: Annotated[str, typer.Option(help="What reviewers see in place of the name.")] = "",
    labelled_by: Annotated[str, typer.Option(help="Who gave the labels.")] = "",
    licence: Annotated[str, typer.Option(help="The terms that the posts are held under.")] = "",
    bundle: BundleOption = None,
) -> None:
    """Train a head on your labelled posts, and write a whole new bundle with it."""
    from postlens import core
    from postlens.core.evaluation.results import evaluate
    from postlens.core.heads.adding import check_name, own_card, propose_head
    from postlens.core.heads.versions import active_bundle, check_destination
    from postlens.core.report.terminal import print_results
    from postlens.models.bundle import Bundle

    base = Bundle.load(bundle or active_bundle())
    check_name(name, base)
    check_destination(out, [*base.heads, name])
    labelled = _read(files, text_column, label_column, author_column, group_column, positive)
    card = own_card(name, labelled, positive, title=title, labelled_by=labelled_by, licence=licence)
    labelled.require_both_labels(card.positive_from)  # before the wait for the encoder
    with _progress(labelled) as progress:
        proposal = propose_head(core.Analyzer(base), card, labelled, progress, sensitivity)
    proposal.applied_to(base).save(out)
    print_results(proposal.head, evaluate(proposal.head))
    print(*proposal.notes, sep="\n")
    print(f"Wrote {out}. Try it with --bundle, or put it to use with: postlens heads approve {out}")


@app.command()
def check(
    name: Name,
    files: Files,
    text_column: TextColumns,
    label_column: LabelColumn,
    positive: Annotated[list[str] | None, _POSITIVE] = None,
    author_column: AuthorColumn = None,
    group_column: GroupColumn = None,
    recalibrate: Annotated[
        bool, typer.Option("--recalibrate", help="Also recalibrate, and save a new version.")
    ] = False,
) -> None:
    """Test a head on your labelled posts. For an ordinal head, the labels name its levels."""
    from postlens import core
    from postlens.core.evaluation.results import evaluate
    from postlens.core.heads import versions
    from postlens.core.heads.checking import check_head, propose_recalibration
    from postlens.core.report.terminal import print_results
    from postlens.models.bundle import Bundle

    base = Bundle.load(versions.active_bundle())
    levels = base.head(name).card.levels
    if levels and positive:
        raise PostlensError(f"Leave out --positive, and label the posts {', '.join(levels)}.")
    labelled = _read(
        files, text_column, label_column, author_column, group_column, positive or [], levels
    )
    with _progress(labelled) as progress:
        checked = check_head(core.Analyzer(base), name, labelled, progress)
    print_results(checked.head, evaluate(checked.head))
    print(labelled.account)
    if recalibrate:
        proposal = propose_recalibration(checked)
        print(*proposal.notes)
        _say(versions.approve(proposal, getpass.getuser()))


@app.command()
def threshold(
    name: Name,
    prevalence: Annotated[float, typer.Option(help="The share of your posts that are cases.")],
    sensitivity: SensitivityOption = None,
    capacity: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="READ POSTS", help="Posts that you can read a day, and that arrive."),
    ] = None,
    cost_ratio: Annotated[
        float | None, typer.Option(help="How many false alarms are as bad as one miss.")
    ] = None,
    save: Annotated[bool, typer.Option("--save", help="Save it as a new version.")] = False,
) -> None:
    """Show what a threshold would mean for your service, and save it."""
    from postlens.core.evaluation.workload import workload
    from postlens.core.heads import tuning, versions
    from postlens.core.report import tables, wording
    from postlens.core.report.terminal import print_listing
    from postlens.models.bundle import Bundle

    given = (
        None if sensitivity is None else tuning.Sensitivity(sensitivity),
        None if capacity is None else tuning.Capacity(*capacity),
        None if cost_ratio is None else tuning.CostRatio(cost_ratio),
    )
    goals = [goal for goal in given if goal]
    if len(goals) != 1:
        raise PostlensError("Give one of --sensitivity, --capacity and --cost-ratio.")
    base = Bundle.load(versions.active_bundle())
    proposal = tuning.propose_threshold(base, name, goals[0], prevalence)
    print(wording.workload(workload(proposal.head, prevalence)))
    print_listing(tables.workloads(base.head(name), proposal.head, prevalence))
    if moved := tuning.queue_moves(proposal):
        print(wording.moves(moved))
    if save:
        _say(versions.approve(proposal, getpass.getuser()))
    else:
        print("Nothing was changed. Add --save to use this threshold.")


@app.command()
def approve(folder: Folder) -> None:
    """Put to use the head that `add` wrote to a folder. Other heads stay as they are."""
    from postlens.core.heads.versions import approve_new_heads
    from postlens.models.bundle import Bundle

    for change in approve_new_heads(Bundle.load(folder), getpass.getuser()):
        _say(change)


@app.command()
def use(folder: Folder) -> None:
    """Put a whole bundle to use, such as one that you have trained."""
    from postlens.core.heads.versions import activate
    from postlens.models.bundle import Bundle

    summary = f"Replaced all heads with the bundle {folder.resolve().name}."
    _say(activate(Bundle.load(folder), getpass.getuser(), summary))


@app.command()
def history() -> None:
    """List the changes, with who made them and when."""
    from postlens.core.heads import versions
    from postlens.core.report import tables
    from postlens.core.report.terminal import print_listing

    print_listing(tables.changes(versions.history()))
    print("Version 0 is the shipped bundle.")


@app.command("roll-back")
def roll_back(
    version: Annotated[int | None, typer.Argument(help="[default: the one before]")] = None,
) -> None:
    """Return to an earlier version. Version 0 is the shipped bundle."""
    from postlens.core.heads import versions

    _say(versions.roll_back(getpass.getuser(), version))


def _read(
    files: list[Path],
    text: list[str],
    label: str,
    author: str | None,
    group: str | None,
    positive: list[str],
    levels: tuple[str, ...] = (),
) -> "LabelledPosts":
    from postlens.core.heads import labelled

    tables = labelled.load_tables(files)
    values = list(labelled.value_counts(tables, label))
    meanings = (
        labelled.as_levels(values, levels) if levels else labelled.yes_or_no(values, positive)
    )
    author = author or labelled.guess_author(tables)
    columns = labelled.LabelledColumns(tuple(text), label, author, group)
    return labelled.read_labelled(tables, columns, meanings)


@contextmanager
def _progress(labelled: "LabelledPosts") -> Iterator["Progress"]:
    from tqdm import tqdm

    with tqdm(desc="Reading", total=len(labelled.posts), unit="post", disable=None) as bar:
        yield lambda done: bar.update(done - bar.n)


def _say(change: "Change") -> None:
    print(f"Version {change.number} is in use. {change.summary}")
