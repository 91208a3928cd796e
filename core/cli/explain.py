"""`postlens explain`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from postlens.core.cli.options import BundleOption
from postlens.core.errors import PostlensError
from postlens.core.records import MOST_CHARACTERS, Explanation
from postlens.core.service import load_service

if TYPE_CHECKING:
    from postlens.models.bundle import Bundle

_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)


def explain(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(help="A text file, or - for stdin.")
    ] = "-",  # type: ignore[assignment]
    head: Annotated[str, typer.Option(help="The head to explain.")] = "suicide",
    top_k: Annotated[int, typer.Option(help="How many knowledge edges to give.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print it all, as JSON.")] = False,
    bundle: BundleOption = None,
) -> None:
    """Score one post and say why."""
    from postlens.core.tables.cells import encoding_of

    content = file.read(_MOST_BYTES + 1)
    text = content.decode(encoding_of(content, "The input"), errors="replace")
    if len(text) > MOST_CHARACTERS:
        raise PostlensError(
            f"The text is over {MOST_CHARACTERS:,} characters. Split it into parts."
        )
    if not text.strip():
        raise PostlensError("The text is empty. Name a file that holds a post, or pipe one in.")

    from postlens.core import Analyzer

    analyzer = Analyzer.load(bundle)
    explanation = analyzer.explain(text, head, top_k)
    if as_json:
        typer.echo(json.dumps(explanation.to_dict()))
    else:
        for line in _lines(text, explanation, analyzer.bundle):  # statements come out first
            typer.echo(_printable(line))


def _printable(line: str) -> str:
    """A post must not steer the terminal, or pass for a line of ours."""
    return "".join(character if character.isprintable() else " " for character in line)


def _lines(text: str, explanation: Explanation, bundle: "Bundle") -> Iterator[str]:
    assessment = explanation.assessment
    if assessment.statements:
        yield "STATEMENTS ABOUT SUICIDE OR SELF-HARM"
        for statement in assessment.statements:
            asked = f" (asked: “{text[slice(*statement.question)]}”)" if statement.question else ""
            yield f"  {statement.context}: “{text[statement.start : statement.end]}”{asked}"
        service = load_service()
        yield from (f"  - {line}" for line in (*service.steps, *service.contacts))
        yield ""
    if assessment.reason:
        yield f"Cannot assess. {assessment.reason} This rules nothing out."
        return
    yield from explanation.summary
    if passage := explanation.passage:
        yield f"The passage that scores highest: “{text[passage.start : passage.end]}”"
    speaker = f" of {assessment.coverage.speaker}" if assessment.coverage.speaker else ""
    yield f"All {assessment.coverage.words:,} words{speaker} were read."
    yield ""
    yield "SCORES (not flagged rules nothing out)"
    for name, head in assessment.heads.items():
        named = assessment.headline_level(bundle.head(name).card)
        level = f", resembles posts labelled {named}" if named else ""
        yield f"  {name:<12}{head.score:.2f}  {'flagged' if head.flagged else 'not flagged'}{level}"
    yield ""
    yield f"TAGS (attention, and effect on {explanation.head} in log-odds)"
    tags = [f"  {tag.tag:<12}{tag.attention:.2f}  {tag.effect:+.2f}" for tag in explanation.tags]
    yield from tags or ["  None was found."]
    yield from (f"  In order of mention: {' → '.join(path.tags)}" for path in explanation.paths)
    yield ""
    yield "KNOWLEDGE SUBGRAPH"
    edges = [f"  {edge.source} {edge.relation} {edge.target}" for edge in explanation.subgraph]
    yield from edges if explanation.concepts else ["  No concept was linked."]
