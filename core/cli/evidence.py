"""`postlens evidence`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from postlens.core.cli.options import BundleOption
from postlens.core.paths import data_folder


def evidence(
    out: Annotated[Path, typer.Option(help="The folder for the bundle with its evidence.")],
    posts: Annotated[int, typer.Option(min=1, help="How many posts to compare with SHAP.")] = 30,
    bundle: BundleOption = None,
) -> None:
    """Measure how faithful the explanations are, for the Evidence page."""
    from postlens.core.data.corpus import load_corpus
    from postlens.models.bundle import check_replaceable

    check_replaceable(out)
    held_out = [example for example in load_corpus(data_folder()) if example.split == "test"]

    from postlens.core import Analyzer
    from postlens.core.evidence.gathering import gather_evidence

    analyzer = Analyzer.load(bundle)
    found = gather_evidence(analyzer, held_out, posts)
    replace(analyzer.bundle, reports=analyzer.bundle.reports | {"evidence": found}).save(out)
    for row in found["faithfulness"]["methods"]:
        fall = row["comprehensiveness"]["10"]
        typer.echo(
            f"{row['method']:<10}top 10% of words: {fall:.2f} log-odds, {row['seconds']:.2f} s"
        )
    for row in found["rationales"]:
        typer.echo(f"{row['method']:<10}{row['head']}, marked words: AUROC {row['auroc']:.2f}")
