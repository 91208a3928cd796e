"""An explanation to take away: a short note, or one offline HTML file."""

from collections.abc import Mapping

from postlens.core.records import Explanation
from postlens.core.service import Service
from postlens.dashboard.explanation import wording
from postlens.dashboard.explanation.quoting import Post
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.look import STYLES
from postlens.models.heads import Head

DEFAULT_EDGES = 10


def short_note(text: str, explanation: Explanation, heads: Mapping[str, Head]) -> str:
    assessment = explanation.assessment
    lines = []
    for statement in assessment.statements:
        context = wording.CONTEXT_NAMES[statement.context].lower()
        asked = f", asked “{text[slice(*statement.question)]}”" if statement.question else ""
        words = " ".join(text[statement.start : statement.end].split())
        lines.append(f"Statement about suicide or self-harm ({context}{asked}): “{words}”")
    lines = lines or [wording.NO_STATEMENT]
    if assessment.heads:
        flagged = [
            f"{heads[name].card.title} {wording.score(other.score)}"
            for name, other in assessment.heads.items()
            if other.flagged
        ]
        lines += [
            f"Flagged: {'; '.join(flagged) or 'none'}. “Not flagged” rules nothing out.",
            f"{heads[explanation.head].card.title}: {' '.join(explanation.summary)}",
            wording.coverage(assessment.coverage),
        ]
    else:
        lines.append(f"Cannot assess. {assessment.reason}")
    return "\n".join([*lines, f"{wording.LIMITS} Bundle {assessment.bundle_version}."])


def offline_html(
    text: str, explanation: Explanation, heads: Mapping[str, Head], service: Service
) -> str:
    return str(
        render("export.document", Post(text), explanation, heads, service, DEFAULT_EDGES, STYLES)
    )
