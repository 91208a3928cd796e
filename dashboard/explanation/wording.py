"""The words for scores, contexts and coverage, which the page, the note and the download share."""

import math

from postlens.core.records import Coverage, Explanation, HeadScore
from postlens.core.text.mentions import Context

LIMITS = "Postlens describes texts, not people. It is research software, not a diagnosis."
NO_STATEMENT = "No statement about suicide or self-harm was found. That rules nothing out."
CONTEXT_NAMES: dict[Context, str] = {
    "own": "The writer’s own",
    "unclear": "Unclear",
    "past": "In the past",
    "other": "About someone else",
    "denied": "Denied",
}

_NEAR_BASELINE = 0.25  # log-odds; a share of less than this is noise


def score(value: float) -> str:
    """Never 0.00 or 1.00, which would read as certainty."""
    return "<0.01" if value < 0.005 else ">0.99" if value >= 0.995 else f"{value:.2f}"


def signed(effect: float) -> str:
    return f"{effect:+.2f}".replace("-", "−") if round(effect, 2) else "0.00"


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verdict(result: HeadScore) -> str:
    return "Flagged" if result.flagged else "Not flagged"


def coverage(read: Coverage) -> str:
    size = f"{counted(read.words, 'word')} in {counted(read.sentences, 'sentence')}"
    if read.speaker is None:
        return f"The whole text was read: {size}."
    return f"The whole transcript was read, and the turns of {read.speaker} were scored: {size}."


def subgraph_share(explanation: Explanation, top_k: int) -> str:
    """How much of the score the heaviest `top_k` links account for, even when that is little."""
    edges = explanation.subgraph[:top_k]
    effect, value = (
        edges[-1].cumulative_effect,
        explanation.assessment.heads[explanation.head].score,
    )
    these = "this link" if len(edges) == 1 else f"these {len(edges)} links"
    without = 1 / (1 + math.exp(effect - _log_odds(value)))
    moves = "stays at" if score(without) == score(value) else f"of {score(value)} becomes"
    sentence = f"Without {these}, the score {moves} {score(without)} (effect {signed(effect)})."
    if explanation.baseline_score is None:
        return sentence
    distance = _log_odds(value) - _log_odds(explanation.baseline_score)
    if abs(distance) < _NEAR_BASELINE:
        return f"{sentence} The score is close to a neutral post’s, so there is little to explain."
    if effect / distance < 0:
        return f"{sentence} That explains none of what sets this post apart from a neutral one."
    share = percent(effect / distance)
    return f"{sentence} That is {share} of what sets this post apart from a neutral one."


def _log_odds(probability: float) -> float:
    inside = min(max(probability, 1e-15), 1 - 1e-15)
    return math.log(inside / (1 - inside))
