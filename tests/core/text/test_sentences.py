import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core.text.sentences import LONGEST_WINDOW, split_sentences, split_windows, split_words


@pytest.mark.parametrize(
    "sentences",
    [
        ["i slept badly. ", "then i woke up! ", "why?"],
        ["Dr. Who came at 3.30, e.g. late. ", "“Go.” ", "So I did"],
        ["one thought\n", "another thought"],
        ["I want to\ndie"],
        ["I just want to... stop"],
        ["It was late.", "Then it rained."],
        ["this line was wrapped by a mail program at some width\nand goes on here"],
    ],
)
def test_splitting(sentences):
    text = "".join(sentences)
    assert [text[a:b] for a, b in split_sentences(text)] == [s.strip() for s in sentences]


@given(st.text(alphabet=st.sampled_from(list("aB .!?\n\r…\"'😭"))) | st.text())
def test_sentences_lose_nothing_but_space(text):
    kept = "".join(text[start:end] for start, end in split_sentences(text))
    assert "".join(kept.split()) == "".join(text.split())


@given(st.lists(st.sampled_from(["and", "so", "bus,", "late", "I"]), min_size=1, max_size=400))
def test_windows_hold_every_word_and_stay_short(words):
    sentence = " ".join(words)
    windows = [sentence[a:b].split() for a, b in split_windows(sentence, split_words(sentence))]
    assert [word for window in windows for word in window] == words
    assert max(map(len, windows)) <= LONGEST_WINDOW
