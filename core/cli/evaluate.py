"""`postlens evaluate`: each head's figures on its held-out posts."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from postlens.core.cli.options import BundleOption


def evaluate(
    head: Annotated[list[str] | None, typer.Option(help="Only this head. Repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    bundle: BundleOption = None,
) -> None:
    """Show each head's test figures, with intervals and baselines. It needs no data."""
    from postlens.core.evaluation import results
    from postlens.core.heads.versions import active_bundle
    from postlens.core.report import tables, wording
    from postlens.core.report.terminal import print_listing, print_results
    from postlens.models.bundle import Bundle

    loaded = Bundle.load(bundle or active_bundle())
    heads = [loaded.head(name) for name in head or loaded.heads]
    if as_json:
        figures = {each.card.name: asdict(results.evaluate(each)) for each in heads}
        probes = loaded.reports.get("probes", [])
        print(json.dumps({"bundle": loaded.version, "heads": figures, "probes": probes}, indent=1))
        return
    for each in heads:
        print_results(each, results.evaluate(each))
        if (tried := tables.probes(loaded, each.card.name)).rows:
            print_listing(tried)
    print(wording.METHOD, wording.BASELINES, sep="\n")
