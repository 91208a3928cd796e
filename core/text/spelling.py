"""Reads a sentence as the words that the rules know, however they are spelt or disguised."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from postlens.core.text.mentions import Span
from postlens.core.text.patterns import PUNCTUATION

_Token = tuple[str, int, int]

_UNKNOWN = "?"
_LONGEST_WORD = 40
_INLINE_TAG = (
    r"</?(?:a|b|i|u|s|em|strong|span|mark|font|code|del|ins|sub|sup|small|big|wbr)"
    r"(?: [\w-]{1,20}=[^\s<>]{1,200}){0,5}/?>"
)
_SPACED_LETTERS = (
    rf"(?:[*_~\"“(\[>#]|{_INLINE_TAG}){{0,3}}(?:[\w*!@$][.-]? {{1,3}}){{2,40}}[^\W_](?![^\W_]|['’])"
)
_CHUNK = re.compile(rf"{_SPACED_LETTERS}|(?:[^\s<]+|{_INLINE_TAG}|<)+", re.IGNORECASE)
_CHARACTER = re.compile(
    rf"(?P<hidden>{_INLINE_TAG}|<!---->|(?:\]\()?https?://[^\s)]+\)?|:[a-z]{{3,8}}\[)"
    r"|(?P<gap></?(?:br|p|div|li)/?>|<!--|-->|\\[nr])|(?P<entity>&(?:amp;)?#?\w{2,8};)"
    r"|(?P<garbled_apostrophe>‚Ä[ôò]|â€[™˜])|.",
    re.IGNORECASE | re.DOTALL,
)
_SIMPLE_WORD = re.compile(r"([A-Za-z]+(?:['’][a-z]{1,2})?)[.,?!:;)]*")
_EDGES = " .,;:!?\"'()[]{}<>*_~`#-|/\\^"
_PIECE = re.compile(r"[a-z0-9@$*]+(?:['!|][a-z0-9@$*]+)*|\.{2,}|--+|^-$|[.!?]+|[,;:()]|\"")
_LETTERS_OR_DIGITS = re.compile(r"[a-z]+(?:'[a-z]+)*|\d+")
_REPEATS = re.compile(r"(.)\1+")
_STRETCH = re.compile(r"([a-z])\1\1")
_YEAR = re.compile(r"19[5-9]\d|20[0-4]\d")


@dataclass(frozen=True, slots=True)
class Words:
    """A sentence's normalised words and their offsets, between two empty full stops."""

    sentence: str
    words: list[str]
    starts: list[int]
    ends: list[int]

    def span(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]

    def trimmed(self, start: int, end: int) -> tuple[int, int]:
        """The range without punctuation at its ends."""
        while end - start > 1 and self.words[start] in PUNCTUATION:
            start += 1
        while end - start > 1 and self.words[end - 1] in PUNCTUATION:
            end -= 1
        return start, end

    def within(self, start: int, end: int) -> tuple[int, int]:
        """The range of the words that a span of characters touches."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


class Speller:
    """Normalises for matching only: every word keeps its place in the untouched sentence."""

    def __init__(self, rules: Mapping[str, Any], vocabulary: Set[str]) -> None:
        self._vocabulary = vocabulary
        self._respellings = {
            spelling: tuple(words.split())
            for words, spellings in rules["respellings"].items()
            for spelling in spellings.split()
        }
        self._capitals: Mapping[str, str] = rules["capitals"]
        self._endings: Mapping[str, str] = rules["endings"]
        self._leet = dict.fromkeys(rules["any_letter"], ascii_lowercase) | rules["leet"]
        self._look_alikes = {
            character: plain
            for plain, characters in rules["look_alikes"].items()
            for character in characters
        }
        self._misspelt = rules["often_misspelt"].split()
        self._mistyped = rules["often_mistyped"].split()
        self._real_words = frozenset(rules["not_misspelt"].split())
        self._disguised = [*rules["often_disguised"].split(), *self._misspelt]
        joinable = [*self._disguised, *self._mistyped, *rules["joining_words"].split()]
        self._holds_disguised = re.compile("|".join(self._disguised))
        self._joinable = frozenset(joinable)
        self._maskable = {
            length: list(words) for length, words in groupby(sorted(joinable, key=len), key=len)
        }
        longest_first = sorted({*vocabulary, *self._respellings}, key=lambda w: (-len(w), w))
        self._unstretched = {
            _REPEATS.sub(r"\1", word): word for word in [*longest_first, *self._disguised]
        }
        self._cached_tokens = lru_cache(maxsize=1 << 16)(self._tokens)
        self._cached_correction = lru_cache(maxsize=1 << 14)(self._correct)

    def read(self, sentence: str) -> Words:
        words, starts, ends = ["."], [0], [0]
        for chunk in _CHUNK.finditer(sentence):
            text, offset = chunk[0], chunk.start()
            tokens = self._cached_tokens if len(text) <= _LONGEST_WORD else self._tokens
            for word, start, end in tokens(text):
                words.append(word)
                starts.append(offset + start)
                ends.append(offset + end)
        size = len(sentence)
        return Words(sentence, [*words, "."], [*starts, size], [*ends, size])

    def _tokens(self, chunk: str) -> tuple[_Token, ...]:
        tokens = []
        for word, start, end in self._located(chunk):
            is_name = word == _UNKNOWN and chunk[start : min(end, start + 2)].istitle()
            meanings = self._capitals.get(chunk[start:end], "#name" if is_name else word)
            tokens += [(meaning, start, end) for meaning in meanings.split()]
        return tuple(tokens)

    def _located(self, chunk: str) -> list[_Token]:
        if simple := _SIMPLE_WORD.fullmatch(chunk):  # most are, and need no folding
            words = self._resolve(simple[1].lower().replace("’", "'")) or [_UNKNOWN]
            end = simple.end(1)
            return [(word, 0, end) for word in words] + self._pieces(chunk, end, len(chunk))
        plain, spans = self._fold(chunk)
        return [
            (word, spans[start][0], spans[end - 1][1]) for word, start, end in self._split(plain)
        ]

    def _fold(self, chunk: str) -> tuple[str, list[Span]]:
        """Lower case without markup, accents or invisible characters; each character's source."""
        plain, spans = [], []
        for found in _CHARACTER.finditer(chunk):
            if found["hidden"]:
                continue
            text = " " if found["gap"] else "'" if found["garbled_apostrophe"] else found[0]
            if found["entity"]:
                text = html.unescape(html.unescape(text))
            for character in self._look_alikes.get(text) or unicodedata.normalize("NFKD", text):
                if unicodedata.category(character) not in ("Mn", "Me", "Cf"):
                    lower = character.lower()[0]
                    plain.append(self._look_alikes.get(lower, lower))
                    spans.append(found.span())
        return "".join(plain), spans

    def _split(self, plain: str) -> list[_Token]:
        """One word if the chunk is a disguise of one ("s.u.i.c.i.d.e"), else its pieces."""
        start, end = len(plain) - len(plain.lstrip(_EDGES)), len(plain.rstrip(_EDGES))
        if words := self._resolve(plain[start:end]):
            whole = [(word, start, end) for word in words]
            return [*self._pieces(plain, 0, start), *whole, *self._pieces(plain, end, len(plain))]
        return self._pieces(plain, 0, len(plain))

    def _pieces(self, plain: str, start: int, end: int) -> list[_Token]:
        tokens: list[_Token] = []
        for piece in _PIECE.finditer(plain, start, end):
            text = piece[0]
            if text.startswith(".."):
                continue  # a pause does not end a phrase: "I want to... die"
            if text[0] in '.!?,;:()-"':
                tokens.append(
                    ("." if text[0] in ".!?" else '"' if text == '"' else ",", *piece.span())
                )
            elif words := self._resolve(text.strip("*")) or self._resolve(text):
                tokens += [(word, *piece.span()) for word in words]
            else:
                for part in _LETTERS_OR_DIGITS.finditer(plain, *piece.span()):
                    tokens += [
                        (word, *part.span()) for word in self._resolve(part[0]) or [_UNKNOWN]
                    ]
        return tokens

    def _resolve(self, text: str) -> tuple[str, ...]:
        """The known words that `text` stands for, if any."""
        if _STRETCH.search(text):
            text = self._unstretched.get(_REPEATS.sub(r"\1", text), text)
        if not 0 < len(text) <= 3 * _LONGEST_WORD:
            return ()
        if text in self._respellings:
            return self._respellings[text]
        if text.isdigit():
            return (
                "#year" if _YEAR.fullmatch(text) else text if text in self._vocabulary else "#",
            )
        if text.isalpha():
            return (text,) if text in self._vocabulary else self._cached_correction(text)
        for ending, word in self._endings.items():
            if text.endswith(ending) and (stem := text.removesuffix(ending)).isalpha():
                return (*(self._resolve(stem) or [_UNKNOWN]), word)
        return self._unmask(text)

    def _correct(self, word: str) -> tuple[str, ...]:
        if word in self._real_words:
            return ()
        if word.endswith("in") and len(word) > 5 and word + "g" in self._vocabulary:
            return (word + "g",)
        if parts := self._unjoin(word):
            return parts
        edits = 1 if len(word) < 7 else 2
        near = process.extractOne(word, self._misspelt, scorer=OSA.distance, score_cutoff=edits)
        if near and near[0][0] == word[0]:
            return self._resolve(near[0])
        # One wrong letter makes another word of a short one ("deaf"), so allow only slips of order.
        near = process.extractOne(word, self._mistyped, scorer=OSA.distance, score_cutoff=1)
        is_slip = near and (len(near[0]) != len(word) or sorted(near[0]) == sorted(word))
        return self._resolve(near[0]) if near and is_slip and near[0][0] == word[0] else ()

    def _unmask(self, text: str) -> tuple[str, ...]:
        """Undoes digits and symbols for letters, stars, and separators between letters."""
        letters = re.sub(r"[ .\-_~/'`]", "", text)
        if not 2 <= len(letters) <= _LONGEST_WORD or not re.search("[a-z]", letters):
            return ()
        if (bare := letters.replace("*", "")) in self._disguised:
            return self._resolve(bare)
        if parts := self._unjoin(letters):
            return parts
        # A separator may stand between letters or in place of one ("k-ll").
        for masked in (letters, text) if len(letters) > 2 else (letters,):
            for word in self._maskable.get(len(masked), ()):
                if all(
                    a == b or b in self._leet.get(a, "") for a, b in zip(masked, word, strict=True)
                ):
                    return self._resolve(word)
        if starred := re.fullmatch(r"([a-z]+)\*+([a-z]+)", letters):
            for word in self._misspelt:
                if len(bare) > 3 and word.startswith(starred[1]) and word.endswith(starred[2]):
                    return self._resolve(word)
        return ()

    def _unjoin(self, text: str) -> tuple[str, ...]:
        """Splits words that were run together ("iwanttodie") into the fewest known ones."""
        if not self._holds_disguised.search(text):
            return ()
        splits: dict[int, tuple[str, ...]] = {0: ()}
        for start in range(len(text)):
            if start not in splits:
                continue
            for end in range(start + 1, len(text) + 1):
                if text[start:end] in self._joinable:
                    parts = (*splits[start], text[start:end])
                    splits[end] = min(splits.get(end, parts), parts, key=len)
        parts = splits.get(len(text), ())
        if not any(part in self._disguised for part in parts):
            return ()
        return tuple(word for part in parts for word in self._respellings.get(part, [part]))
