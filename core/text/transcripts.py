"""Recognises the speaker turns of an interview, so that only the participant is scored."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

_INTERVIEWERS = frozenset(
    """interviewer therapist doctor dr doc ellie q question clinician counsellor counselor nurse
    psychologist psychiatrist physician gp researcher moderator assessor examiner facilitator
    practitioner provider volunteer operator worker coach int midwife physio physiotherapist
    paramedic pharmacist responder consultant registrar triage caseworker""".split()
)
_PARTICIPANTS = frozenset(
    "participant patient pt client a answer interviewee respondent caller texter user me".split()
)
# Labels that open a part of a post, a form or a recipe.
_HEADINGS = frozenset(
    """edit update tldr tl dr ps note source context background summary title ingredients
    method directions instructions step serves prep cook pros cons date time location
    subject re from to cc day part problem solution example warning tw cw eta age gender
    symptoms diagnosis plan history my also his her monday tuesday wednesday thursday friday
    saturday sunday morning evening night""".split()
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
_KNOWN_NAME = rf"(?P<name>(?:{_ROLE}|speaker)(?:[ _]?\d{{1,3}})?)"
_MID_LINE = rf"(?:(?<=[.?!:] )|(?<=[.?!:]  )|(?<!\S)(?=[*_\[(]{{0,2}}(?-i:[A-Z\d])))(?:{_STAMP} )?"
_FLAGS = re.IGNORECASE | re.MULTILINE
_LABEL_FORMS = tuple(
    re.compile(form, _FLAGS)
    for form in (
        # DAIC rows: start time, stop time, speaker, words
        rf"^[\d.]{{1,12}}[\t,][\d.]{{1,12}}[\t,](?P<name>{_NAME})[\t,]",
        # Roles, which may also follow one another on a line
        rf"(?:{_LINE_START}|{_MID_LINE}){_BOLD}{_KNOWN_NAME}{_LABEL_END}",
        rf"{_LINE_START}{_BOLD}(?P<name>{_NAME}){_LABEL_END}",
        # Roles without a colon: "[Therapist] ...", "Q. ...", "Client - ...", or alone on a line
        rf"{_LINE_START}{_BOLD}[\[(]?{_KNOWN_NAME}{_BOLD}"
        rf"(?:[\])]:?|\. | [-–—] |\t|[ \t]{{0,4}}(?:{_STAMP})?\r?$)",
    )
)
_TABLE_HEADER = re.compile(r"\W?start_time\Wstop_time\Wspeaker\Wvalue\s*", re.IGNORECASE)
_OPENS_QUESTION = re.compile(
    r"\s*(?:how|what|when|where|why|who|do|did|are|have|has|can|could|would|any|tell me)\b", re.I
)
_FIRST_PERSON = re.compile(r"\b(?:i|im|my|myself)\b", re.IGNORECASE)
_SECOND_PERSON = re.compile(r"\b(?:you|your|yourself)\b", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\Z")
_LONGEST_HEADING = 200  # characters before the first label that need no explaining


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
    labels = _speaker_labels(labels)
    if len(labels) < 2:
        return ()
    ends = [label.start for label in labels[1:]] + [len(text)]
    spoken = [(label, text[label.end : end]) for label, end in zip(labels, ends, strict=True)]
    interviewers = _interviewers(spoken)
    if not interviewers or all(label.speaker in interviewers for label in labels):
        return ()

    preamble = text[: labels[0].start]
    last, last_words = spoken[-1]
    last_paragraph = _BLANK_LINE.split(last_words.strip(), maxsplit=1)[0]
    epilogue = last_words.lstrip()[len(last_paragraph) :]
    if _quotes_dialogue(text, preamble, epilogue):
        return ()
    turns = [] if _TABLE_HEADER.fullmatch(preamble) else [_turn("", preamble, 0, True)]
    for label, words in spoken:
        turns.append(_turn(label.name, words, label.end, label.speaker not in interviewers))
    if last.speaker in interviewers:  # what follows the interview must not go unread
        turns[-1] = _turn(last.name, last_words.removesuffix(epilogue), last.end, False)
        turns.append(_turn("", epilogue, len(text) - len(epilogue), True))
    return tuple(turn for turn in turns if turn.start < turn.end)


def _speaker_labels(labels: list[_Label]) -> list[_Label]:
    """Without headings, and without a speaker's own words that end in a colon ("Honestly:")."""
    counts = Counter(label.speaker for label in labels)
    kept: list[_Label] = []
    for label in labels:
        answers = bool(kept) and _role(kept[-1].speaker) == "interviewer"
        is_likely = answers or counts[label.speaker] > 1 or len(counts) == 2
        if _role(label.speaker) or (is_likely and not _is_heading(label.speaker)):
            kept.append(label)
    return kept


def _quotes_dialogue(text: str, preamble: str, epilogue: str) -> bool:
    """Whether the labels stand inside a sentence, or inside a post that is mostly narrative."""
    line = preamble.rpartition("\n")[2].rstrip()
    if line[-1:].isalnum() or _FIRST_PERSON.search(line):
        return True
    narrative = len(preamble) + (len(epilogue) if preamble.strip() else 0)
    return narrative > max(len(text) / 2, _LONGEST_HEADING)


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
    if by_role := {speaker for speaker in speakers if _role(speaker) == "interviewer"}:
        questions = " ".join(words for label, words in spoken if label.speaker in by_role)
        asks_self = len(_FIRST_PERSON.findall(questions)) > len(_SECOND_PERSON.findall(questions))
        return set() if asks_self and by_role <= {"q", "question"} else by_role
    if len(speakers) != 2 or "me" in speakers:  # "Me:" and "Mum:" report a conversation
        return set()
    asked = Counter(
        label.speaker for label, words in spoken if "?" in words or _OPENS_QUESTION.match(words)
    )
    asker, other = sorted(speakers, key=lambda speaker: (-asked[speaker], speaker))
    exchanges = sum(
        (first.speaker, second.speaker) == (asker, other)
        for (first, _), (second, _) in pairwise(spoken)
    )
    is_interview = _role(other) or asker.startswith("speaker") or len(asker) == 1 or exchanges > 1
    is_asker = asked[asker] > 2 * asked[other] and (asker == "a" or not _role(asker))
    return {asker} if exchanges and is_interview and is_asker else set()
