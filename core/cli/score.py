"""`postlens score`."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from postlens.core.cli.options import BundleOption

if TYPE_CHECKING:
    from postlens.core.scoring.files import Summary


def score(
    file: Annotated[
        Path,
        typer.Argument(help="CSV, TSV, TXT, XLSX, JSON, JSONL or Parquet; or a folder of shards."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Where to write: .csv, .jsonl or .parquet.")
    ],
    text_column: Annotated[
        list[str] | None,
        typer.Option(help="The column of posts; repeat it to join several. Guessed by default."),
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(help="The column of ids. Guessed, or else the row's number.")
    ] = None,
    bundle: BundleOption = None,
    ray: Annotated[
        bool, typer.Option("--ray", help="Score on a private Ray on this machine.")
    ] = False,
    ray_address: Annotated[
        str | None, typer.Option(help="Score on the Ray cluster at this HOST:PORT.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="How many Ray workers. By default, one per CPU.")
    ] = None,
) -> None:
    """Score every post in a file. Run it again to resume."""
    from postlens.core.scoring.files import score_file
    from postlens.core.scoring.ray_engine import RayEngine
    from postlens.core.scoring.ray_session import ray_session
    from postlens.core.tables.columns import Columns

    with ExitStack() as stack:
        engine = None
        if ray or ray_address or workers:
            stack.enter_context(ray_session(ray_address, workers))
            engine = RayEngine(workers)
        columns = Columns(tuple(text_column or ()), id_column)
        summary = score_file(file, output, columns, bundle, engine)
    typer.echo("\n".join(_report(summary, output)), err=True)


def _report(summary: "Summary", output: Path) -> list[str]:
    from postlens.core.text.mentions import URGENT_CONTEXTS

    counts, columns = summary.statuses, summary.columns
    lines = [
        f"Text from: {' + '.join(columns.text)}. Ids from: {columns.id or 'row numbers'}.",
        f"Wrote {counts.total():,} rows to {output}: {counts['assessed']:,} assessed, "
        f"{counts['cannot_assess']:,} could not be assessed, {counts['rejected']:,} rejected.",
    ]
    if summary.resumed:
        lines.append(f"Resumed after {summary.resumed:,} rows that an earlier run had scored.")
    if counts["assessed"] < counts.total():
        lines.append("Rows without scores need a person to read them; `reason` says why.")
    if urgent := sum(summary.statements[context] for context in URGENT_CONTEXTS):
        lines.append(f"Read first: {urgent:,} with an own or unclear `statement`.")
    return lines
