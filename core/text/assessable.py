"""Says why a text cannot be assessed: it is empty, removed, too short or not English."""

import re
import unicodedata
from functools import cache

from postlens.core.text.lexicon import Lexicon

FEWEST_WORDS = 3
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_DIGIT = re.compile(r"\d")
_NOT_WRITING = re.compile(r"https?://\S+|www\.\S+|&#?\w{2,8};|</?[a-z]{1,6}/?>")
_REMOVED = re.compile(
    r"\\?[\[(<] ?(?:removed|deleted|unavailable)(?: by [\w ]{1,30})? ?\\?[\])>]"
    r"|^\s*(?:this )?(?:post|comment|message) (?:was|has been) (?:removed|deleted)"
    r"(?: by [\w ]{1,30})?\.?\s*$"
)
_INVISIBLE = re.compile("[\u00ad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_STRETCH = re.compile(r"(.)\1{2,}")

# Frequent in English and in no other language that is written in Latin letters.
_PLAINLY_ENGLISH = frozenset(
    """the and you that this with have it it's i'm don't can't my myself they what not but just
    about would been feel feeling like know really because your she his from there when""".split()
)
_TEXT_SPEAK = frozenset("i im u ur me is am so dont cant wanna gonna idk lol".split())
_PLAIN_SHARE = 0.15
_OTHER_LANGUAGES = ("de", "es", "fr", "nl", "pt", "it", "id", "fil", "tr", "pl", "sv", "ro", "vi")
_MOST_WORDS_WEIGHED = 2_000
_COMMON_ZIPF = 3.8
_UNLISTED_ZIPF = 2.5  # stands in for the frequency of a word that a list lacks
_ENGLISH_HEAD_START = 2.0  # in powers of ten: most texts are English, and short ones prove little
_FEWEST_UNKNOWN, _UNKNOWN_SHARE = 4, 0.6  # for languages that are not listed above
# Romanised Hindi and Urdu, for which no frequency list exists.
_HINDUSTANI = frozenset(
    """hai hain hoon hun hu nahi nahin nhi mujhe mujhko mera meri mere kya kyun kyu bahut bohot
    bhi aur kuch koi raha rahi rahe karna karta karti kar lagta lag tha thi yaar mein aaj kal
    aap tum hum yeh woh sab bas ab se ko ki ka ke ho gaya gayi chahta chahti zindagi dil""".split()
)


def refusal(text: str) -> str | None:
    """The reason, in plain words, why a text cannot be assessed; None if it can."""
    words = written_words(text)
    if len(words) < FEWEST_WORDS and not _plain(text).strip():
        return "The text is empty."
    if len(words) < FEWEST_WORDS and _REMOVED.search(_plain(text)):
        return "The post was removed or deleted."
    spelt = [word for word in words if not word.isdigit()]
    if _is_other_script(spelt) or (len(spelt) >= FEWEST_WORDS and not _is_english(spelt)):
        return "The text does not seem to be in English."
    if len(words) < FEWEST_WORDS or len(spelt) < FEWEST_WORDS - 1:
        return "The text has fewer than three words."
    return None


def written_words(text: str) -> list[str]:
    """The words that count towards the three: no links, markup or emoji."""
    return _WORD.findall(_NOT_WRITING.sub(" ", _REMOVED.sub(" ", _plain(text))))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return _INVISIBLE.sub("", text)


def _is_other_script(words: list[str]) -> bool:
    foreign = sum(len(word) for word in words if min(word) > "\u036f")
    return foreign > sum(map(len, words)) / 2


def _is_english(words: list[str]) -> bool:
    if sum(word in _PLAINLY_ENGLISH for word in words) >= _PLAIN_SHARE * len(words):
        return True
    sample = words[:: 1 + len(words) // _MOST_WORDS_WEIGHED]
    hindustani = [word for word in sample if word in _HINDUSTANI]
    if len(set(hindustani)) > 1 and len(hindustani) >= _PLAIN_SHARE * len(sample):
        return False
    # Single letters and words with digits are disguises or codes, and belong to no language.
    sample = [_STRETCH.sub(r"\1", word) for word in sample if word[1:] and not _DIGIT.search(word)]
    english = _zipfs("en")
    if all(english.get(word, 0) >= _COMMON_ZIPF for word in sample):
        return True
    if any(_fits_better(sample, language) for language in _OTHER_LANGUAGES):
        return False
    unknown = {word for word in sample if word not in english}
    is_text_speak = sum(word in _TEXT_SPEAK for word in words) >= _PLAIN_SHARE * len(words)
    if is_text_speak or len(unknown) < max(_FEWEST_UNKNOWN, _UNKNOWN_SHARE * len(set(sample))):
        return True
    return bool(Lexicon.default().find(" ".join(sample)))  # such as a list of medicines


def _fits_better(words: list[str], language: str) -> bool:
    """Whether a language knows half of the words, and makes them far likelier than English does."""
    english, other = _zipfs("en"), _zipfs(language)
    lead = sum(
        other.get(word, _UNLISTED_ZIPF) - english.get(word, _UNLISTED_ZIPF) for word in words
    )
    return lead > _ENGLISH_HEAD_START and 2 * sum(word in other for word in words) >= len(words)


@cache
def _zipfs(language: str) -> dict[str, float]:
    """A language's common words, each with the log10 of its uses in a billion words."""
    import wordfreq  # most texts are settled without it

    # Read directly, because wordfreq's own look-ups keep every list whole: 100 MB.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    rarest = _UNLISTED_ZIPF if language == "en" else _COMMON_ZIPF
    return {
        word: zipf
        for centibels, band in enumerate(bands)
        if (zipf := 9 - centibels / 100) >= rarest
        for word in band
    }
