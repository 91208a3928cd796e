"""Finds the mentions of the ten tags in a sentence, by rules that a clinician can review."""

import tomllib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from postlens.core.text.context import Cues, asked_context, judge, judge_answer
from postlens.core.text.mentions import CONTEXTS, STATEMENT_TAG, TAGS, Context, Mention, Span
from postlens.core.text.patterns import Grammar, Match, Matcher
from postlens.core.text.spelling import Speller, Words

_RULE_FILES = ("words", "spelling", "statements", "tags", "context")
_KINDS = ("phrases", "topics", "hints")  # surest first
_PAIR_REACH = 12  # words


class _Candidate(NamedTuple):
    tag: str
    kind: str
    start: int
    end: int


class Lexicon:
    """The rules of `rules/*.toml`, compiled. Threads may share it."""

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self._rules = deepcopy(dict(rules))
        grammar = Grammar(rules["classes"], rules["spelling"]["stand_ins"])
        phrases = {
            f"{tag} {kind}": patterns
            for tag, kinds in rules["tags"].items()
            for kind, patterns in kinds.items()
        }
        cues = dict(rules["cues"])
        for name, pair in rules["pairs"].items():
            phrases[f"{STATEMENT_TAG} {name}"], cues[name] = pair["core"], pair["near"]
        self._phrases, self._cues = Matcher(grammar, phrases), Matcher(grammar, cues)
        self._closers = grammar.parse("<stop>").words
        self._speller = Speller(rules["spelling"], grammar.vocabulary)

    @staticmethod
    @cache
    def default() -> "Lexicon":
        """The lexicon of the rule files that come with Postlens."""
        rules: dict[str, dict[str, Any]] = {}
        for name in _RULE_FILES:
            path = files("postlens.core.text") / "rules" / f"{name}.toml"
            for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
                rules.setdefault(section, {}).update(entries)
        return Lexicon(rules)

    @classmethod
    def from_dict(cls, rules: Mapping[str, Any]) -> "Lexicon":
        return cls(rules)

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(self._rules)

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[dict[str, Any]]]:
        return Lexicon, (self._rules,)  # worker processes compile their own

    def find(self, sentence: str, question: str = "") -> tuple[Mention, ...]:
        """The mentions in one sentence, in order. An answer inherits its question's tags."""
        words = self._speller.read(sentence)
        matches = self._phrases.find(words.words)
        if not matches and not question:
            return ()
        cues = self._cues_in(words)
        mentions = list(self._mentions(cues, matches))
        if question and sentence.strip():
            mentions += self._inherited(cues, question, mentions)
        return tuple(sorted(mentions, key=lambda m: (m.start, m.end, TAGS.index(m.tag))))

    def context_of(self, sentence: str, start: int, end: int) -> tuple[Context, Span | None]:
        """The context of any span of a sentence, and the span of the cue that decided it."""
        words = self._speller.read(sentence)
        cues = self._cues_in(words)
        context, cue = judge(cues, *words.trimmed(*words.within(start, end)))
        return context, cues.span(cue)

    def excuses(self, sentence: str) -> bool:
        """Whether the sentence holds an idiom, title or accident that looks like a statement."""
        matches = self._phrases.find(self._speller.read(sentence).words)
        return any(match.label == f"{STATEMENT_TAG} unless" for match in matches)

    def _cues_in(self, words: Words) -> Cues:
        return Cues(words, self._cues.find(words.words))

    def _mentions(self, cues: Cues, matches: list[Match]) -> Iterator[Mention]:
        for tag, kind, start, end in self._longest(cues, matches):
            context, cue = judge(cues, start, end)
            is_not_writers = context in ("other", "denied") or (cue and cue.label == "someone")
            if kind == "hints" and is_not_writers:
                continue  # these words speak of suicide only when writers say them of themselves
            if kind != "phrases" and context == "own":
                context, cue = "unclear", None
            yield Mention(tag, *cues.words.span(start, end), context, cues.span(cue))

    def _longest(self, cues: Cues, matches: list[Match]) -> list[_Candidate]:
        """For each tag, the leftmost longest matches that no exception touches; phrases first."""
        taken: set[tuple[str, int]] = set()
        candidates = []
        for label, start, end in matches:
            tag, kind = label.split()
            # A pattern may look at the word that opens the next clause, but not quote it.
            end -= end - start > 1 and cues.words.words[end - 1] in self._closers
            start, end = cues.words.trimmed(start, end)
            if kind == "unless":
                taken.update((tag, position) for position in range(start, end))
            elif kind in _KINDS:
                candidates.append(_Candidate(tag, kind, start, end))
            elif cues.inside(kind, start - _PAIR_REACH, end + _PAIR_REACH):
                candidates.append(_Candidate(tag, "hints", start, end))
        kept = []
        for candidate in sorted(candidates, key=lambda c: (_KINDS.index(c.kind), c.start, -c.end)):
            places = [(candidate.tag, place) for place in range(candidate.start, candidate.end)]
            if taken.isdisjoint(places):
                taken.update(places)
                kept.append(candidate)
        return kept

    def _inherited(self, answer: Cues, question: str, said: list[Mention]) -> list[Mention]:
        words = self._speller.read(question)
        matches, cues = self._phrases.find(words.words), self._cues_in(words)
        verdicts: dict[str, list[tuple[Context, Match | None]]] = {}
        for tag, _, start, end in self._longest(cues, matches):
            verdict = judge_answer(answer, cues, asked_context(cues, start, end))
            verdicts.setdefault(tag, []).append(verdict)
        if cues.inside("asks_if_safe", 0, len(words.words)) and (
            doubt := answer.starting_at("unsafe", 0)
        ):
            verdicts[STATEMENT_TAG] = [("unclear", doubt)]

        sentence = answer.words.sentence
        span = len(sentence) - len(sentence.lstrip()), len(sentence.rstrip())
        inherited = []
        for tag, found in verdicts.items():
            context, cue = min(found, key=lambda verdict: CONTEXTS.index(verdict[0]))
            spoken = {mention.context for mention in said if mention.tag == tag}
            if not spoken & {"own", context} and (cue or not spoken - {"other"}):
                inherited.append(Mention(tag, *span, context, answer.span(cue), "question"))
        return inherited
