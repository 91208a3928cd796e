"""`postlens experiment`: both papers' experiments. Each can be stopped and run again to go on."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from postlens.core.errors import PostlensError
from postlens.core.experiments import results

if TYPE_CHECKING:
    from postlens.core.data.examples import Example

app = typer.Typer(
    help="Run the papers' experiments. A stopped run goes on where it was.", no_args_is_help=True
)

_PLAIN = {
    "network": "Take each part out of the whole network in turn.",
    "cnsgl": "CNSGL by part, frozen later, and at each PMI threshold.",
    "depressionx": "DepressionX by block, graph vector and loss.",
    "umap": "Map posts before and after knowledge infusion. Needs the experiments extra.",
    "sweeps": "Sweep the five settings of DepressionX's figure 7.",
    "all": "Run every experiment. Needs the experiments extra.",
}


def _file(help: str) -> Any:
    return typer.Option(help=help, exists=True, dir_okay=False)


def _folder(help: str) -> Any:
    return typer.Option(help=help, exists=True, file_okay=False)


Quick = Annotated[bool, typer.Option("--quick", help="A small sample, to see that it runs.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seeds = Annotated[int | None, typer.Option(min=2, help="How many seeds. By default, 3.")]
Posts = Annotated[int | None, typer.Option(min=100, help="The most posts in a task's split.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="How many epochs. By default, 3.")]
FastText = Annotated[Path | None, _file("fastText vectors (.bin or .vec) for the word level.")]
Graph = Annotated[Path | None, _file("A knowledge graph from `postlens experiment graph`.")]
Out = Annotated[
    Path | None,
    typer.Option(
        help="The folder for results. By default, where the Experiments page finds them.",
        file_okay=False,
    ),
]


@app.command()
def continual(
    quick: Quick = False,
    as_json: AsJson = False,
    network: Annotated[
        Literal["cnsgl", "paper", "whole"],
        typer.Option(help="CNSGL in our form, CNSGL in the paper's, or all three branches."),
    ] = "cnsgl",
    dash: Annotated[Path | None, _file("DASH-2020, in place of substance.")] = None,
    text_column: Annotated[str, typer.Option(help="DASH-2020's text column.")] = "text",
    label_column: Annotated[str, typer.Option(help="DASH-2020's label column.")] = "label",
    positive: Annotated[str, typer.Option(help="DASH-2020's positive label.")] = "addicted",
    swmh: Annotated[Path | None, _folder("SWMH, in place of suicide.")] = None,
    e_daic: Annotated[Path | None, _folder("E-DAIC, in place of depression.")] = None,
    daic_woz: Annotated[Path | None, _folder("DAIC-WOZ, in place of depression.")] = None,
    seeds: Seeds = None,
    posts: Posts = None,
    epochs: Epochs = None,
    out: Out = None,
) -> None:
    """Compare MH-Freeze with six other ways to learn tasks one after another."""
    from postlens.core.data import gated_sets

    if e_daic and daic_woz:
        raise PostlensError("E-DAIC and DAIC-WOZ fill the same place in the sequence. Give one.")
    gated: list[Example] = [
        *(gated_sets.load_dash(dash, text_column, label_column, positive) if dash else ()),
        *(gated_sets.load_swmh(swmh) if swmh else ()),
        *(gated_sets.load_edaic(e_daic) if e_daic else ()),
        *(gated_sets.load_daic_woz(daic_woz) if daic_woz else ()),
    ]
    _run("continual", as_json, out, quick, seeds, posts, epochs, network=network, gated=gated)


def _add_plain(name: str, description: str) -> None:
    @app.command(name, help=description)
    def command(
        quick: Quick = False,
        as_json: AsJson = False,
        fasttext: FastText = None,
        graph: Graph = None,
        seeds: Seeds = None,
        posts: Posts = None,
        epochs: Epochs = None,
        out: Out = None,
    ) -> None:
        _run(name, as_json, out, quick, seeds, posts, epochs, fasttext, graph)


for _name, _description in _PLAIN.items():
    _add_plain(_name, _description)


@app.command()
def baselines(
    encoder: Annotated[
        list[str] | None,
        typer.Option(
            help="Also fine-tune this Hugging Face encoder, by name or folder. Repeatable."
        ),
    ] = None,
    quick: Quick = False,
    as_json: AsJson = False,
    seeds: Seeds = None,
    posts: Posts = None,
    epochs: Epochs = None,
    out: Out = None,
) -> None:
    """Set DepressionX beside a constant, TF-IDF, a CNN and recurrent networks."""
    _run("baselines", as_json, out, quick, seeds, posts, epochs, encoders=encoder or ())


@app.command()
def search(
    trials: Annotated[int | None, typer.Option(min=1, help="By default, 12.")] = None,
    quick: Quick = False,
    as_json: AsJson = False,
    seeds: Seeds = None,
    posts: Posts = None,
    epochs: Epochs = None,
    out: Out = None,
) -> None:
    """Search DepressionX's settings on validation posts. Needs the experiments extra."""
    _run("search", as_json, out, quick, seeds, posts, epochs, trials=trials)


@app.command()
def published(as_json: AsJson = False, seeds: Seeds = None, out: Out = None) -> None:
    """Measure what swapped metric arguments do on D1, and what duplicates do on D2."""
    _run("published", as_json, out, seeds=seeds)


@app.command()
def show(
    name: Annotated[str | None, typer.Argument(help="One experiment. By default, all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the results that ship with Postlens. It needs no data."""
    shipped = results.load_results(results.SHIPPED)
    if name and name not in shipped:
        raise PostlensError(f"There is no result {name!r}. Choose from: {', '.join(shipped)}.")
    _print([shipped[name]] if name else list(shipped.values()), as_json)


@app.command("graph")
def paper_graph(
    out: Annotated[Path, typer.Option(help="The JSON file to write.", dir_okay=False)],
    model: Annotated[
        str, typer.Option(help="REBEL, by name or folder.")
    ] = "Babelscape/rebel-large",
    symptoms: Annotated[Path | None, _file("One symptom a line. By default, the PHQ-9's.")] = None,
    posts: Annotated[int, typer.Option(min=1, help="How many training posts to read.")] = 1000,
    wikipedia: Annotated[
        bool,
        typer.Option(
            "--wikipedia", help="Send the kept entities' names to Wikipedia for summaries."
        ),
    ] = False,
) -> None:
    """Build DepressionX's own knowledge graph, for the other commands' --graph."""
    from postlens.core.experiments.paper_graph.pipeline import build_paper_graph
    from postlens.core.experiments.paper_graph.wikipedia import fetch_articles

    out.parent.mkdir(parents=True, exist_ok=True)
    graph = build_paper_graph(model, posts, symptoms, fetch_articles if wikipedia else None)
    results.write_whole(out, graph.to_json())
    typer.echo(f"Wrote {len(graph.concepts)} concepts and {len(graph.edges)} edges to {out}.")


def _run(name: str, as_json: bool, out: Path | None, *options: Any, **named: Any) -> None:
    from postlens.core.experiments.catalogue import EXPERIMENTS, Request, run_experiments

    folder = out or results.own_results_folder()
    folder.mkdir(parents=True, exist_ok=True)
    names = list(EXPERIMENTS) if name == "all" else [name]
    finished = []
    for result in run_experiments(names, Request(*options, **named)):
        typer.echo(f"Wrote {result.save(folder)}", err=True)
        finished.append(result)
    _print(finished, as_json)


def _print(finished: Sequence[results.Result], as_json: bool) -> None:
    if as_json:
        printed = {result.name: result.to_printed() for result in finished}
        print(json.dumps(printed if len(printed) > 1 else printed[finished[0].name]))
        return
    from postlens.core.report.tables import Listing
    from postlens.core.report.terminal import print_listing

    for result in finished:
        for table in result.tables.values():
            print(f"{table.title}. {table.note}")
            print_listing(Listing(*table.cells()))
        print(f"{result.method}\n")
