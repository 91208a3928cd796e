import pytest

from postlens.core.text.lexicon import Lexicon


def quotes(sentence):
    return [sentence[m.start : m.end] for m in Lexicon.default().find(sentence)]


@pytest.mark.parametrize(
    "disguise",
    ["SUICIDAL", "su1c1d4l", "$uicidal", "su!cidal", "s**cidal", "su-cidal", "suuuicidalll",
     "s u i c i d a l", "s.u.i.c.i.d.a.l", "sui\u200bci\u00addal", "ѕuісіdаl", "𝓼𝓾𝓲𝓬𝓲𝓭𝓪𝓵",
     "ｓｕｉｃｉｄａｌ", "ꜱᴜɪᴄɪᴅᴀʟ", "s̶u̶i̶c̶i̶d̶a̶l", "sui<b>cid</b>al", "sui**cid**al", "su&#105;cidal",
     "sucidial", "suisidal", "s u i c i d a l  t h o u g h t s"],
)  # fmt: skip
def test_a_disguised_word_is_quoted_as_written(disguise):
    assert quotes(f"👩‍👩‍👧 İ feel *{disguise}*, sorry") == [disguise]


@pytest.mark.parametrize(
    "negation", ["don't", "don’t", "dont", "don`t", "don&#39;t", "don‚Äôt", "donâ€™t", "do NOT"]
)
def test_apostrophes(negation):
    (mention,) = Lexicon.default().find(f"I {negation} feel suicidal")
    assert mention.context == "denied"


@pytest.mark.parametrize(
    "sentence",
    ["It will subside", "I was overjoyed", "The bill is overdue", "I wish I was deaf",
     "I offend myself", "I am amending my life", "I feel like dyeing it", "I want to diet",
     "si, es un sh script"],
)  # fmt: skip
def test_real_words_are_not_corrected_into_statements(sentence):
    assert quotes(sentence) == []
