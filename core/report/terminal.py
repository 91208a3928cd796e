"""Results in a terminal."""

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from postlens.core.evaluation.results import Results
from postlens.core.report import tables, wording
from postlens.models.heads import Head

_PIPED_WIDTH = 200


def print_listing(listing: tables.Listing) -> None:
    table = Table(*listing.columns, box=SIMPLE_HEAD)
    for row in listing.rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.print(table)


def print_results(head: Head, results: Results) -> None:
    print(f"{head.card.name}: {head.card.title}, at a threshold of {head.threshold:.3g}")
    print(wording.headline(results.overall))
    print(wording.against_baseline(results))
    print(wording.calibration(results))
    for comparisons in filter(None, (results.metrics, results.level_metrics)):
        print_listing(tables.metrics(comparisons, results.overall.posts))
    for listing in tables.subgroups(results):
        print_listing(listing)
