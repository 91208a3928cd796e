"""Whose a mention is, and whether it is denied or past.

As in ConText (Harkema et al. 2009), cues are data with short scopes and pseudo-cues. Unlike it, a
cue must be joined to the mention by listed linking words, and anything less certain is `unclear`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from postlens.core.text.mentions import Context, Span
from postlens.core.text.patterns import LONGEST_MATCH, Match
from postlens.core.text.spelling import Words

Verdict = tuple[Context, Match | None]

_REACH = 30  # words on either side of a mention in which a cue can count


class Cues:
    """The cues of one sentence. Ranges count words; the labels are those of context.toml."""

    def __init__(self, words: Words, matches: Iterable[Match]) -> None:
        self.words = words
        self._matches: defaultdict[str, list[Match]] = defaultdict(list)
        for match in matches:
            self._matches[match.label].append(match)

    def inside(self, label: str, start: int, end: int) -> list[Match]:
        matches = self._matches.get(label)
        if not matches:
            return []
        low, high = bisect_left(matches, (label, start)), bisect_left(matches, (label, end))
        return [match for match in matches[low:high] if match.end <= end]

    def first(self, label: str, start: int, end: int) -> Match | None:
        return next(iter(self.inside(label, start, end)), None)

    def last(self, label: str, start: int, end: int) -> Match | None:
        return max(self.inside(label, start, end), key=lambda match: match.end, default=None)

    def ending_at(self, label: str, end: int) -> Match | None:
        match = self.last(label, end - LONGEST_MATCH, end)
        return match if match and match.end == end else None

    def starting_at(self, label: str, start: int) -> Match | None:
        matches = self.inside(label, start, start + LONGEST_MATCH)
        return next((match for match in reversed(matches) if match.start == start), None)

    def across(self, label: str, position: int) -> Match | None:
        """A cue that begins before a word and takes it in."""
        matches = self.inside(label, position - LONGEST_MATCH, position + LONGEST_MATCH)
        return next((match for match in matches if match.start < position < match.end), None)

    def span(self, cue: Match | None) -> Span | None:
        return self.words.span(*self.words.trimmed(cue.start, cue.end)) if cue else None


def judge(cues: Cues, start: int, end: int) -> Verdict:
    """The context of the words from `start` to `end`, and the cue that decided it."""
    context, cue = person = _person(cues, start, end)
    if context != "other":
        context, cue = _denial(cues, start, end) or _time(cues, start, end) or person
    if context != "own" and (echo := cues.first("echo", end, end + _REACH)):
        return "own", echo
    return context, cue


def _person(cues: Cues, start: int, end: int) -> Verdict:
    if other := _other(cues, start, end):
        return ("unclear" if _may_be_writer(cues, other, end) else "other"), other
    writer = _writer(cues, start, end) or _writer(cues, start - _REACH, start)
    if not writer and cues.inside("someone", start - _REACH, start):
        return "unclear", cues.last("someone", _clause_start(cues, start), start)
    return "own", writer


def _other(cues: Cues, start: int, end: int) -> Match | None:
    """The words that tie the mention to another person."""
    quoted = cues.ending_at("quoted", start) or cues.ending_at("quoted", start + 1)
    if certain := quoted or cues.first("other_self", start, end):
        return certain
    if _writer(cues, start, end) or cues.ending_at("writer_before", start):
        return None
    other = (
        cues.ending_at("other_before", start)
        or cues.starting_at("other_after", end)
        or cues.starting_at("other_opening", start)
        or cues.across("named", start)
    )
    return None if other and _is_interrupted(cues, other, start) else other


def _writer(cues: Cues, start: int, end: int) -> Match | None:
    """The last word for the writer. The "my" of "my friend" is none."""
    for match in reversed(cues.inside("writer", start, end)):
        if not cues.starting_at("someone", match.start):
            return match
    return None


def _may_be_writer(cues: Cues, other: Match, end: int) -> bool:
    if cues.inside("you", other.start, other.end):
        return bool(cues.inside("any_you", end - _REACH, end))
    return any(cue.end > other.start for cue in cues.inside("writer_too", end - _REACH, other.end))


def _is_interrupted(cues: Cues, cue: Match, start: int) -> bool:
    """Whether a line break or a pause, which phrases ignore, parts a cue from its mention."""
    words = cues.words
    gap = words.sentence[words.ends[start - 1] : words.starts[start]]
    return cue.end == start and any(mark in gap for mark in ("\n", "..", "…"))


def _clause_start(cues: Cues, position: int) -> int:
    boundary = cues.last("clause_break", position - _REACH, position)
    return boundary.end if boundary else position - _REACH


def _denial(cues: Cues, start: int, end: int) -> Verdict | None:
    denial = cues.ending_at("denied_before", start) or cues.starting_at("denied_after", end)
    if not denial:
        return None
    opening = _clause_start(cues, min(denial.start, start))
    if cues.inside("not_a_denial", opening - 1, end + 1):
        return None
    if lapsed := cues.starting_at("not_for_long", end) or cues.first("no_longer", opening, start):
        return "past", lapsed
    doubt = cues.last("doubt_before", opening, start) or cues.starting_at("doubt_after", end)
    is_plain = cues.ending_at("plain_opening", min(denial.start, start))
    if doubt or not is_plain or _is_interrupted(cues, denial, start):
        return "unclear", doubt or denial
    return "denied", denial


def _time(cues: Cues, start: int, end: int) -> Verdict | None:
    opening = _clause_start(cues, start)
    boundary = cues.first("clause_break", end, end + _REACH)
    closing = boundary.start if boundary else end + _REACH
    cue = cues.ending_at("past_before", start) or cues.starting_at("past_after", end)
    cue = cue or cues.across("past_across", end - 1)
    if not cue and _is_past_tense(cues, opening, start, end):
        cue = _date(cues, opening, end, closing)
    # After "used to", the mention's own words ("wish") say nothing of the present.
    if not cue or cues.inside("ongoing", end if start <= cue.end <= end else opening, closing):
        return None
    if relapse := cues.first("relapse", end, end + _REACH):
        return "unclear", relapse
    return "past", cue


def _is_past_tense(cues: Cues, opening: int, start: int, end: int) -> bool:
    """Goes by the mention's first verb, or else by the nearest verb before it."""
    for low, high, pick in ((start, end, min), (opening, start, max)):
        verbs = cues.inside("past_tense", low, high) + cues.inside("present_tense", low, high)
        if verbs:
            return pick(verbs, key=lambda verb: verb.end).label == "past_tense"
    return False


def _date(cues: Cues, opening: int, end: int, closing: int) -> Match | None:
    """A distant time in the mention's clause or opening its sentence, or a word of recovery."""
    for cue in cues.inside("long_ago", opening, closing + 1):
        if not cues.inside("new_subject", end, cue.start):
            return cue
    return cues.last("opens_long_ago", end - _REACH, end) or cues.starting_at("recovered", closing)


def judge_answer(answer: Cues, question: Cues, asked: Context) -> Verdict:
    """The context that an answer gives to a tag of its question, whose own context was `asked`."""
    count = len(answer.words.words)
    yes, no = answer.starting_at("yes", 0), answer.starting_at("no", 0)
    lately = answer.first("answer_lately", 0, count)
    past = answer.first("answer_past", 0, count)
    if asked == "other":
        return ("denied", no) if no else ("other", yes)
    if past and not lately and not answer.inside("relapse", 0, count):
        return "past", past
    if no:
        doubt = lately or answer.first("answer_doubt", 0, count)
        if doubt or question.inside("presupposes", 0, len(question.words.words)):
            return "unclear", doubt or no
        return "denied", no
    cue = yes or lately
    return ("own" if cue and asked != "denied" else "unclear"), cue


def asked_context(question: Cues, start: int, end: int) -> Context:
    """Whether a question asks about the participant (`own`), someone else, or in the negative."""
    if question.inside("asks_about_other", _clause_start(question, start), end + 5):
        return "other"
    return "denied" if question.ending_at("denied_before", start) else "own"
