"""Says why a text cannot be assessed: it is empty, removed, too short or not English."""

import math
import re
import unicodedata
from functools import cache

_FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+")
_NOT_WRITING = re.compile(r"https?://\S+|www\.\S+|&#?\w{2,8};|</?[a-z]{1,6}/?>")
_REMOVED = re.compile(
    r"\\?[\[(<] ?(?:removed|deleted|unavailable)(?: by [\w ]{1,30})? ?\\?[\])>]"
    r"|^\s*(?:this )?(?:post|comment|message) (?:was|has been) (?:removed|deleted)(?: by [\w ]{1,30})?\.?\s*$"
)
_STRETCH = re.compile(r"(.)\1{2,}")

# Frequent in English and in no other language that is written in Latin letters.
_PLAINLY_ENGLISH = frozenset(
    """the and you that this with have it it's i'm don't can't my myself they what not but just
    about would been feel feeling like know really because your she his from there when""".split()
)
_PLAIN_SHARE = 0.15
_OTHER_LANGUAGES = ("de", "es", "fr", "nl", "pt", "it", "id", "fil", "tr", "pl", "sv", "ro", "vi")
_MOST_WORDS_WEIGHED = 2_000
_RAREST_ZIPF = 2.5  # stands in for the frequency of a word that a list lacks
_ENGLISH_HEAD_START = 2.0  # in powers of ten: most texts are English, and short ones prove little
_UNKNOWN_SHARE = 0.6
# Romanised Hindi and Urdu, for which no frequency list exists.
_HINDUSTANI = frozenset(
    """hai hain hoon hun hu nahi nahin nhi mujhe mujhko mera meri mere kya kyun kyu bahut bohot
    bhi aur kuch koi raha rahi rahe karna karta karti kar lagta lag tha thi yaar mein aaj kal
    aap tum hum yeh woh sab bas ab se ko ki ka ke ho gaya gayi chahta chahti zindagi dil""".split()
)


def refusal(text: str) -> str | None:
    """The reason, in plain words, why a text cannot be assessed; None if it can."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    if not text.isascii():
        text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    if not text.strip():
        return "The text is empty."
    text, removals = _REMOVED.subn(" ", text)
    words = _WORD.findall(_NOT_WRITING.sub(" ", text))
    if removals and len(words) < _FEWEST_WORDS:
        return "The post was removed or deleted."
    spelt = [word for word in words if not word.isdigit()]
    if _is_other_script(spelt) or (len(spelt) >= _FEWEST_WORDS and not _is_english(spelt)):
        return "The text does not seem to be in English."
    if len(words) < _FEWEST_WORDS or len(spelt) < _FEWEST_WORDS - 1:
        return "The text has fewer than three words."
    return None


def _is_other_script(words: list[str]) -> bool:
    foreign = sum(len(word) for word in words if min(word) > "\u036f")
    return foreign > sum(map(len, words)) / 2


def _is_english(words: list[str]) -> bool:
    if sum(word in _PLAINLY_ENGLISH for word in words) >= _PLAIN_SHARE * len(words):
        return True
    words = words[:: 1 + len(words) // _MOST_WORDS_WEIGHED]
    if len(_HINDUSTANI.intersection(words)) >= max(2, 0.2 * min(len(set(words)), 40)):
        return False
    words = [_STRETCH.sub(r"\1", word) for word in words]
    english = _likelihood(words, "en") + _ENGLISH_HEAD_START
    if any(_likelihood(words, language) > english for language in _OTHER_LANGUAGES):
        return False
    unknown = {word for word in words if word not in _zipfs("en")}
    return len(unknown) < 5 or len(unknown) < _UNKNOWN_SHARE * len(set(words))


def _likelihood(words: list[str], language: str) -> float:
    zipfs = _zipfs(language)
    return sum(zipfs.get(word, _RAREST_ZIPF) for word in words)


@cache
def _zipfs(language: str) -> dict[str, float]:
    """A language's common words, each with the log10 of its uses in a billion words."""
    import wordfreq  # most texts are settled without it

    frequencies = wordfreq.get_frequency_dict(language, "small")
    return {word: math.log10(frequency) + 9 for word, frequency in frequencies.items()}
