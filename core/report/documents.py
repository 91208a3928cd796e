"""The board report and the model card, filled from the same figures. Neither holds a post."""

import csv
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from postlens.core.evaluation.results import Results
from postlens.core.heads.versions import Change
from postlens.core.report import figures, tables, wording
from postlens.core.review.store import open_store, store_exists
from postlens.core.review.summaries import review_summary
from postlens.models.bundle import Bundle

_FOLDER = Path(__file__).parent
_LINE_COLOURS = ("#1b6a76", "#d9730d", "#b565a7", "#3b82d0")


def board_report(
    bundle: Bundle, results: dict[str, Results], changes: Sequence[Change], prevalence: float
) -> str:
    """One HTML file that needs no network. Decision curves are drawn at `prevalence`."""
    with (_FOLDER / "tripod.tsv").open(encoding="utf-8", newline="") as file:
        tripod = list(csv.DictReader(file, delimiter="\t"))
    return _render(
        "board.html.jinja",
        bundle=bundle,
        results=results,
        changes=changes,
        prevalence=prevalence,
        reviews=review_summary(open_store()) if store_exists() else None,
        tripod=tripod,
        today=datetime.now(UTC).date(),
        plotly_script=get_plotlyjs(),
    )


def model_card(bundle: Bundle, results: dict[str, Results]) -> str:
    """Markdown."""
    return _render("model-card.md.jinja", bundle=bundle, results=results)


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"drawn": _drawn, "markdown": _as_markdown_text}
    environment.tests["beats_baseline"] = wording.beats_baseline
    helpers = {"figures": figures, "tables": tables, "wording": wording}
    return environment.get_template(template).render(helpers | values)


def _drawn(figure: Figure) -> str:
    figure.update_layout(template="none", colorway=_LINE_COLOURS, font_family="sans-serif")
    settings = {"displayModeBar": False, "responsive": False}
    return str(figure.to_html(settings, include_plotlyjs=False, full_html=False, default_width=320))


def _as_markdown_text(text: str) -> str:
    return " ".join(text.split()).translate({ord(mark): f"\\{mark}" for mark in "\\`*_[]<>|"})
