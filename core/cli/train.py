"""`postlens train`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from postlens.core.encoding.download import DEFAULT_ENCODER, DEFAULT_REVISION
from postlens.core.paths import data_folder


def train(
    out: Annotated[Path, typer.Option(help="The folder for the new bundle.")],
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face name, or a folder.")
    ] = DEFAULT_ENCODER,
    revision: Annotated[str | None, typer.Option(help="The encoder's commit.")] = None,
    adapt: Annotated[bool, typer.Option(help="Adapt the encoder before freezing it.")] = True,
    seed: int = 0,
) -> None:
    """Train and calibrate the nine heads. Run it again to go on from where it stopped."""
    from postlens.core.data.corpus import load_corpus
    from postlens.core.data.written_sets import load_written
    from postlens.models.bundle import check_replaceable

    check_replaceable(out)
    examples = [*load_corpus(data_folder()), *load_written()]

    from postlens.core import Analyzer
    from postlens.core.training.pipeline import choose_encoder, train_bundle
    from postlens.core.training.probes import run_probes
    from postlens.core.training.shared_layers import Recipe

    if Path(encoder).is_dir():
        encoder = str(Path(encoder).resolve())
    revision = revision or (DEFAULT_REVISION if encoder == DEFAULT_ENCODER else None)
    choice = choose_encoder(encoder, revision, examples, adapt, seed)
    bundle = train_bundle(choice, choice.prepare(examples, seed), Recipe(seed=seed))
    bundle.save(out)
    typer.echo("Probing for the failures that AUROC hides.", err=True)
    probes = run_probes(Analyzer(bundle), [e for e in examples if e.split == "test"])
    replace(bundle, reports={"probes": probes}).save(out)
    typer.echo(f"Wrote bundle {bundle.version}. See `postlens evaluate --bundle {out}`.")
