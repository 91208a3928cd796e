"""`postlens knowledge build`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from postlens.core.knowledge.graph import GRAPH_FILE
from postlens.core.paths import data_folder

app = typer.Typer(help="The knowledge graph.", no_args_is_help=True)


@app.command()
def build(
    out: Annotated[
        Path,
        typer.Option(
            help="Where to write it. By default, over the graph that training reads.",
            show_default=False,
        ),
    ] = GRAPH_FILE,
) -> None:
    """Rebuild the knowledge graph from its concepts, the ontologies and the training posts."""
    from postlens.core.data.corpus import load_corpus
    from postlens.core.encoding.download import encoder_folder
    from postlens.core.knowledge.building import build_graph
    from postlens.core.knowledge.entries import read_entries
    from postlens.core.knowledge.ontologies import read_terms
    from postlens.core.knowledge.relevance import relevant_terms

    entries = read_entries()
    terms = read_terms(data_folder() / "ontologies")
    corpus = load_corpus(data_folder())

    from sentence_transformers import SentenceTransformer  # slow, so after all that can fail

    encoder = SentenceTransformer(str(encoder_folder()), device="cpu")
    relevant = relevant_terms(terms, partial(encoder.encode, normalize_embeddings=True))
    graph = build_graph(entries, terms, relevant, corpus)
    out.write_text(graph.to_json(), encoding="utf-8")
    typer.echo(f"{len(relevant)} of {len(terms)} ontology terms are near a PHQ-9 symptom.")
    typer.echo(f"Wrote {len(graph.concepts)} concepts and {len(graph.edges)} edges to {out}.")
