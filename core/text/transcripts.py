"""Recognises the speaker turns of an interview, so that only the participant is scored."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

_INTERVIEWERS = frozenset(
    """interviewer therapist doctor dr doc ellie q question clinician counsellor counselor nurse
    psychologist psychiatrist physician gp researcher moderator assessor examiner facilitator
    practitioner provider volunteer operator worker coach host int""".split()
)
_PARTICIPANTS = frozenset(
    """participant patient pt client a answer interviewee respondent subject caller texter user
    me""".split()
)
# Labels that open a part of a post, a form or a recipe.
_HEADINGS = frozenset(
    """edit update tldr tl dr ps note source context background summary title ingredients method
    directions instructions step serves prep cook pros cons date time location re from to cc day
    part problem solution example warning tw cw eta age gender symptoms diagnosis plan history
    monday tuesday wednesday thursday friday saturday sunday morning evening night""".split()
)

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[ap]m)?"
_STAMP = rf"[\[(]?{_CLOCK}(?: ?(?:-|–|-->) ?{_CLOCK})?[\])]?"
_NAME = r"[^\W\d_][\w'’.]{0,19}(?: [\w'’.#]{1,20}){0,2}"
_BOLD = r"(?:[*_]{1,2}|</?(?:b|strong)>)?"
_ROLE = "|".join(sorted((_INTERVIEWERS | _PARTICIPANTS) - {"me"}))
_LINE_START = rf"^[ \t>\ufeff•-]{{0,8}}(?:\d{{1,4}}[.)] )?(?:{_STAMP}[ \t-]{{0,4}})?"
_LABEL_END = (
    rf"(?: ?(?:{_STAMP}|\([^()\n]{{1,30}}\)))?{_BOLD} ?[:：](?!//){_BOLD}(?: ?{_STAMP}(?=\s))?"
)
_FLAGS = re.IGNORECASE | re.MULTILINE
_LABEL_FORMS = tuple(
    re.compile(form, _FLAGS)
    for form in (
        # DAIC rows: start time, stop time, speaker, words
        rf"^[\d.]{{1,12}}[\t,][\d.]{{1,12}}[\t,](?P<name>{_NAME})[\t,]",
        # Roles, which may also follow one another on a line
        rf"(?:{_LINE_START}|(?<!\S)(?:{_STAMP} )?){_BOLD}(?P<name>(?:{_ROLE}|speaker)(?:[ _]?\d{{1,3}})?){_LABEL_END}",
        rf"{_LINE_START}{_BOLD}(?P<name>{_NAME}){_LABEL_END}",
        # Roles without a colon: "[Therapist] ...", "Q. ...", "Client - ...", or alone on a line
        rf"{_LINE_START}{_BOLD}[\[(]?(?P<name>(?:{_ROLE}|speaker)(?: ?\d{{1,3}})?){_BOLD}"
        rf"(?:[\])]:?|\. | [-–—] |\t|[ \t]{{0,4}}(?:{_STAMP})?\r?$)",
    )
)
_TABLE_HEADER = re.compile(r"\W?start_time\Wstop_time\Wspeaker\Wvalue\s*", re.IGNORECASE)
_OPENS_QUESTION = re.compile(
    r"\s*(?:how|what|when|where|why|who|do|did|are|have|has|can|could|would|any|tell me)\b", re.I
)
_LONGEST_PREAMBLE = 0.5  # of the text; with more, it is a post that quotes a dialogue


@dataclass(frozen=True)
class Turn:
    """One speaker's words, without their label."""

    speaker: str
    start: int
    end: int
    is_participant: bool


class _Label(NamedTuple):
    name: str
    start: int
    end: int

    @property
    def speaker(self) -> str:
        """The name without case, and without the number of "Q1" or "Participant 12"."""
        name = self.name.casefold()
        role = name.rstrip("0123456789 _#")
        return role if role in _INTERVIEWERS | _PARTICIPANTS else name


def find_turns(text: str) -> tuple[Turn, ...]:
    """The turns of a transcript, in order; none for any other text, or when in doubt."""
    readings = (
        _turns(text, [_Label(found["name"], *found.span()) for found in form.finditer(text)])
        for form in _LABEL_FORMS
    )
    return max(readings, key=len)


def _turns(text: str, labels: list[_Label]) -> tuple[Turn, ...]:
    counts = Counter(label.speaker for label in labels)
    # A one-off label among known speakers is more likely their own words: "The truth is: ..."
    known = [label for label in labels if _role(label.speaker) or counts[label.speaker] > 1]
    if len({label.speaker for label in known}) > 1:
        labels = known
    labels = [label for label in labels if _role(label.speaker) or not _is_heading(label.speaker)]
    if len(labels) < 2 or labels[0].start > max(_LONGEST_PREAMBLE * len(text), 200):
        return ()
    ends = [label.start for label in labels[1:]] + [len(text)]
    spoken = [(label, text[label.end : end]) for label, end in zip(labels, ends, strict=True)]
    interviewers = _interviewers(spoken)
    if not interviewers or all(label.speaker in interviewers for label in labels):
        return ()

    turns = []
    if not _TABLE_HEADER.fullmatch(preamble := text[: labels[0].start]):
        turns.append(_turn("", preamble, 0, is_participant=True))
    for label, words in spoken:
        turns.append(_turn(label.name, words, label.end, label.speaker not in interviewers))
    return tuple(turn for turn in turns if turn.start < turn.end)


def _turn(speaker: str, words: str, offset: int, is_participant: bool) -> Turn:
    start = offset + len(words) - len(words.lstrip())
    return Turn(speaker, start, start + len(words.strip()), is_participant)


def _role(speaker: str) -> str:
    if speaker in _PARTICIPANTS:
        return "participant"
    words = speaker.replace(".", " ").split()
    is_titled = len(words) == 2 and (words[0] in ("dr", "doctor", "nurse") or words[1] == "worker")
    return "interviewer" if speaker in _INTERVIEWERS or is_titled else ""


def _is_heading(speaker: str) -> bool:
    return speaker.replace(".", "").split()[0].rstrip("0123456789") in _HEADINGS


def _interviewers(spoken: list[tuple[_Label, str]]) -> set[str]:
    """Who interviews: by role, or else the one of two speakers who clearly does the asking."""
    speakers = {label.speaker for label, _ in spoken}
    if "me" in speakers:
        return set()  # a writer who reports a conversation: all of it is their post
    if by_role := {speaker for speaker in speakers if _role(speaker) == "interviewer"}:
        return by_role
    if len(speakers) != 2:
        return set()
    asked = Counter(
        label.speaker for label, words in spoken if "?" in words or _OPENS_QUESTION.match(words)
    )
    asker, other = sorted(speakers, key=lambda speaker: (-asked[speaker], speaker))
    exchanges = sum(
        (first.speaker, second.speaker) == (asker, other)
        for (first, _), (second, _) in pairwise(spoken)
    )
    is_interview = _role(other) or asker.startswith("speaker") or exchanges > 1
    is_asker = asked[asker] > 2 * asked[other] and (asker == "a" or not _role(asker))
    return {asker} if exchanges and is_interview and is_asker else set()
