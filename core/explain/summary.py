"""A few plain sentences, built from the evidence and saying no more than it does."""

from collections.abc import Iterable, Sequence
from math import isclose

from scipy.special import expit

from postlens.core.records import NEUTRAL_BASELINE, Explanation, SpanWeight
from postlens.core.text.mentions import Span
from postlens.models.heads import HeadCard

_NOTABLE = 0.1  # log-odds
_LONGEST_QUOTE = 160  # characters
_NAMED_WORDS = 4
_STOOD_IN = f" Too little would be left to assess, so that is the score of “{NEUTRAL_BASELINE}”"
# They have effects too, which the heatmap shows, but naming them tells a reader nothing.
_FUNCTION_WORDS = frozenset(
    "a an the and or but so if as at by for from in into of on to with about that this these those "
    "it it's its is are was were be been being am do does did have has had i i'm im i've ive i'd "
    "i'll me my we our just then than there what which when will would could".split()
)


def telling_words(
    text: str, words: Iterable[SpanWeight], sign: int, most: int = _NAMED_WORDS
) -> tuple[Span, ...]:
    """The few words that most raise the score, or with a `sign` of -1 most lower it."""
    candidates = [
        word
        for word in words
        if word.exact
        and sign * word.effect >= _NOTABLE
        and text[word.start : word.end].lower().replace("’", "'") not in _FUNCTION_WORDS
    ]
    strongest = sorted(candidates, key=lambda word: -sign * word.effect)[:most]
    return tuple(sorted((word.start, word.end) for word in strongest))


def summarise(
    text: str, explanation: Explanation, card: HeadCard, log_odds: float
) -> tuple[str, ...]:
    head = explanation.assessment.heads[card.name]
    score, threshold = _figure(head.score), _figure(head.threshold)
    under = "just under" if score == threshold else "under"
    verdict = (
        f"That reaches the threshold of {threshold}, so it is flagged."
        if head.flagged
        else f"That is {under} the threshold of {threshold}, which rules nothing out."
    )
    lines = [f"This post scores {score} for resembling posts {card.meaning}. {verdict}"]
    sentence = max(explanation.sentences, key=lambda sentence: sentence.effect)
    without = expit(log_odds - sentence.effect)
    shows = head.flagged or _figure(without) != score
    if len(explanation.sentences) > 1 and sentence.effect >= _NOTABLE and shows:
        quote = _quote(text[sentence.start : sentence.end])
        lines.append(f"The sentence that counts most is {quote} Without it: {_figure(without)}.")
        if isclose(without, explanation.baseline_score or 0):
            lines[-1] += _STOOD_IN
    check = explanation.check
    is_unmoved = check is not None and _figure(check.score_without) == score
    if check is None or (is_unmoved and not head.flagged):
        lines.append("No single telling word raises the score much.")
    elif is_unmoved:
        words = _name_words(text, check.spans, explanation.words)
        lines.append(f"It rests most on {words}, though deleting that barely moves it.")
    else:
        words = _name_words(text, check.spans, explanation.words)
        lines.append(f"Without {words}, {score} becomes {_figure(check.score_without)}.")
        if check.against_baseline:
            lines[-1] += _STOOD_IN
    if against := telling_words(text, explanation.words, -1):
        lines.append(f"Evidence against: {_name_words(text, against, explanation.words)}.")
    return tuple(lines)


def _quote(piece: str) -> str:
    piece = " ".join(piece.split())
    return f"“{piece[:_LONGEST_QUOTE]}{'…' * (len(piece) > _LONGEST_QUOTE)}”"


def _name_words(text: str, spans: Sequence[Span], words: Sequence[SpanWeight]) -> str:
    """A word that the post repeats is numbered, so that a user can find the one meant."""
    names = []
    for start, end in spans:
        spelling = text[start:end].lower()
        starts = [word.start for word in words if text[word.start : word.end].lower() == spelling]
        place = f" (use {starts.index(start) + 1} of {len(starts)})" if len(starts) > 1 else ""
        names.append(_quote(text[start:end]) + place)
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _figure(score: float) -> str:
    """Never 0.00 or 1.00: the model is not that sure."""
    return "under 0.01" if score < 0.005 else "over 0.99" if score >= 0.995 else f"{score:.2f}"
