"""`postlens review`."""

import getpass
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from postlens.core.errors import PostlensError

if TYPE_CHECKING:
    from postlens.core.review.batches import Account
    from postlens.core.review.store import Store

app = typer.Typer(
    help="Import posts for review, export the decisions, and purge. Review in `postlens serve`.",
    no_args_is_help=True,
)

ColumnOption = Annotated[str | None, typer.Option(help="Guessed by default; '' for none.")]


class Exported(StrEnum):
    decisions = "decisions"
    log = "log"
    labels = "labels"
    rows = "rows"


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, TXT, XLSX, JSON, JSONL or Parquet.")],
    text_column: Annotated[
        list[str] | None,
        typer.Option(help="The column of posts; repeat it to join several. Guessed by default."),
    ] = None,
    id_column: ColumnOption = None,
    author_column: ColumnOption = None,
    date_column: ColumnOption = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show how the first rows are read, and store nothing.")
    ] = False,
) -> None:
    """Add a file's posts to the queue, and score them. Run it again to resume."""
    from itertools import islice

    from postlens.core.review.batches import accounts
    from postlens.core.review.importing import import_table
    from postlens.core.review.store import open_store
    from postlens.core.tables.columns import checked, guess_columns
    from postlens.core.tables.posts import read_posts
    from postlens.core.tables.reading import open_table

    table = open_table(file)
    guess = guess_columns(table)
    given = {"id": id_column, "author": author_column, "date": date_column}
    chosen = {role: name for role, name in given.items() if name is not None}
    columns = checked(table, replace(guess, text=tuple(text_column or guess.text), **chosen))
    roles = (f"{role}: {getattr(columns, role) or 'none'}" for role in given)
    _say(f"Columns. text: {' + '.join(columns.text)}; {'; '.join(roles)}.")
    if preview:
        for row in islice(read_posts(table, columns), 5):
            cells = row.id, row.author, row.date, row.problem or row.text[:60]
            _say(" | ".join(str(cell or "(none)") for cell in cells))
        return
    store = open_store()
    batch_id = import_table(store, table, columns, getpass.getuser())
    _score_all(store)
    _say_account(accounts(store, [batch_id])[0])


@app.command()
def resume() -> None:
    """Score the stored posts that are waiting, or that the heads have changed for."""
    from postlens.core.review.store import open_store

    store = open_store()
    _score_all(store)
    store.scrub()
    status()


@app.command()
def status() -> None:
    """Account for every imported row, and count what is left to read."""
    from postlens.core.review.batches import accounts, list_batches
    from postlens.core.review.queue import tally
    from postlens.core.review.scoring import backlog
    from postlens.core.review.store import open_store

    store = open_store()
    for account in reversed(accounts(store, [batch.id for batch in list_batches(store)])):
        _say_account(account)
    _say(str(tally(store)))
    if left := backlog(store).total:
        _say(f"Still to score: {left:,}. Run `postlens review resume`.")


@app.command("export")
def export_table(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A .csv, .tsv, .xlsx, .json, .jsonl or .parquet file."),
    ],
    what: Annotated[
        Exported, typer.Argument(help="`rows` is what became of each imported row.")
    ] = Exported.decisions,
    with_text: Annotated[bool, typer.Option("--with-text", help="Include the posts.")] = False,
    batch: Annotated[int | None, typer.Option(help="Only the batch with this number.")] = None,
) -> None:
    """Write the decisions, the audit log, or labels for a new head."""
    from postlens.core.review.export import export
    from postlens.core.review.store import open_store
    from postlens.core.tables.writing import write_table, writer_for

    writer_for(output.suffix)  # a wrong name is refused before the export is logged
    table = export(open_store(), what.value, getpass.getuser(), with_text=with_text, batch_id=batch)
    write_table(output, table.columns, table.rows)
    _say(f"Wrote the {what} to {output}, {'with' if with_text else 'without'} the posts' text.")


@app.command("purge")
def purge_posts(
    batch: Annotated[int | None, typer.Option(help="The batch's number, from `status`.")] = None,
    author: Annotated[
        str | None, typer.Option(help="Their name in the file, or their pseudonym.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove the text of a batch's posts, or an author's, for good."""
    from postlens.core.review.purge import plan_author_purge, plan_batch_purge, purge
    from postlens.core.review.store import open_store

    if batch is not None and author is None:
        plan = plan_batch_purge(open_store(), batch)
    elif author is not None and batch is None:
        plan = plan_author_purge(open_store(), author)
    else:
        raise PostlensError("Say what to purge: give either --batch or --author.")
    _say(str(plan))
    if not yes:
        typer.confirm("Purge them?", abort=True)
    # Whoever can open the database from a shell could delete it, so counts as a lead.
    _say(f"Purged: {purge(open_store(), plan, getpass.getuser(), is_lead=True):,}.")


def _score_all(store: "Store") -> None:
    from tqdm import tqdm

    from postlens.core.heads.versions import active_bundle
    from postlens.core.review.ranking import follow_bundle
    from postlens.core.review.scoring import backlog, score_next
    from postlens.models.bundle import Bundle

    bundle = Bundle.load(active_bundle())
    follow_bundle(store, bundle)
    if not (total := backlog(store).total):
        return
    from postlens.core import Analyzer

    analyzer = Analyzer(bundle)
    with tqdm(total=total, desc="Scoring", unit=" posts", disable=None) as progress:
        while scored := score_next(store, analyzer):
            progress.update(scored)


def _say_account(account: "Account") -> None:
    batch = account.batch
    _say(f"Batch {batch.id}, {batch.name}: {account}")
    for (outcome, reason), rows in account.reasons.items():
        if reason:
            _say(f"  {rows:,} {outcome}: {reason}")
    if batch.warning:
        _say(f"  {batch.warning}")


def _say(line: str) -> None:
    """Names and posts come from users' files, and must not drive the terminal."""
    typer.echo("".join(character if character.isprintable() else " " for character in line))
