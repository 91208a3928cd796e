"""A few plain sentences, built from the evidence and saying no more than it does."""

from collections.abc import Iterable, Sequence

from scipy.special import expit

from postlens.core.records import NEUTRAL_BASELINE, Explanation, SpanWeight
from postlens.core.text.mentions import Span
from postlens.models.heads import HeadCard

_NOTABLE = 0.1  # log-odds
_LONGEST_QUOTE = 160  # characters


def strongest(weights: Iterable[SpanWeight], sign: int, most: int) -> list[SpanWeight]:
    """The exact effects that most raise the score, or with a `sign` of -1 most lower it."""
    notable = [weight for weight in weights if weight.exact and sign * weight.effect >= _NOTABLE]
    return sorted(notable, key=lambda weight: -sign * weight.effect)[:most]


def summarise(
    text: str, explanation: Explanation, card: HeadCard, log_odds: float
) -> tuple[str, ...]:
    head = explanation.assessment.heads[card.name]
    score = _figure(head.score)
    verdict = (
        f"That reaches the threshold of {_figure(head.threshold)}, so it is flagged."
        if head.flagged
        else f"That is under the threshold of {_figure(head.threshold)}, which rules nothing out."
    )
    lines = [f"This post scores {score} for resembling posts {card.meaning}. {verdict}"]
    if len(explanation.sentences) > 1:
        for sentence in strongest(explanation.sentences, 1, most=1):
            quote = _quote(text, [(sentence.start, sentence.end)])
            without = _figure(expit(log_odds - sentence.effect))
            lines.append(f"The sentence that counts most is {quote} Without it: {without}.")
    if check := explanation.check:
        words, without = _quote(text, check.spans), _figure(check.score_without)
        lines.append(f"Without {words}, {score} becomes {without}.")
        if check.against_baseline:
            lines.append(
                f"Too little is left to assess, so that is the score of “{NEUTRAL_BASELINE}”"
            )
    else:
        lines.append("No single word raises the score much.")
    if against := strongest(explanation.words, -1, most=3):
        words = _quote(text, sorted((word.start, word.end) for word in against))
        lines.append(f"Evidence against: {words}.")
    return tuple(lines)


def _quote(text: str, spans: Sequence[Span]) -> str:
    pieces = [" ".join(text[start:end].split()) for start, end in spans]
    quoted = [f"“{p[:_LONGEST_QUOTE]}{'…' * (len(p) > _LONGEST_QUOTE)}”" for p in pieces]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))


def _figure(score: float) -> str:
    """Never 0.00 or 1.00: the model is not that sure."""
    return "under 0.01" if score < 0.005 else "over 0.99" if score >= 0.995 else f"{score:.2f}"
