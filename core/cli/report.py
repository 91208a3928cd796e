"""`postlens report`: the board report, or the model card."""

from pathlib import Path
from typing import Annotated

import typer

from postlens.core.cli.options import BundleOption
from postlens.core.errors import PostlensError


def report(
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="[default: postlens-report.html, or model-card.md]"),
    ] = None,
    prevalence: Annotated[
        float, typer.Option(help="The share of your posts that are cases, for decision curves.")
    ] = 0.05,
    model_card: Annotated[
        bool, typer.Option("--model-card", help="Write the model card, in Markdown, instead.")
    ] = False,
    bundle: BundleOption = None,
) -> None:
    """Write one offline HTML file for a safety board. It holds no post."""
    from tqdm import tqdm

    from postlens.core.evaluation.results import evaluate
    from postlens.core.heads.tuning import check_prevalence
    from postlens.core.heads.versions import active_bundle, history
    from postlens.core.report import documents
    from postlens.models.bundle import Bundle

    out = out or Path("model-card.md" if model_card else "postlens-report.html")
    suffixes = (".md",) if model_card else (".html", ".htm")
    if out.suffix.lower() not in suffixes or not out.parent.is_dir():
        raise PostlensError(f"Name a file that ends in {suffixes[0]}, in a folder that exists.")
    check_prevalence(prevalence)
    loaded = Bundle.load(bundle or active_bundle())
    heads = tqdm(loaded.heads.items(), "Measuring", unit="head", disable=None)
    results = {name: evaluate(head) for name, head in heads}
    if model_card:
        text = documents.model_card(loaded, results)
    else:
        text = documents.board_report(loaded, results, [] if bundle else history(), prevalence)
    out.write_text(text, encoding="utf-8")
    print(f"Wrote {out}.")
