import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core.review.masking import masked, method_spans

COVER = "[method detail]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I counted out all my tablets last night", "I counted out # last night"),
        ("Thought about an OVERDOSE again", "Thought about an # again"),
        ("i cut\nmyself and felt worse", "i # and felt worse"),
        ("He hid the rope and the knife.", "He hid the # and the #."),
        ("I threw out the pills, razors and rope", "I threw out the #"),
        ("I picture jumping off the bridge", "I picture #"),
    ],
)
def test_methods_are_covered(text, expected):
    assert masked(text) == expected.replace("#", COVER)


@pytest.mark.parametrize(
    "text",
    [
        "I want to die and I keep thinking about suicide.",  # the disclosure itself stays in sight
        "We were hanging out, so hang in there.",
        "I am drowning in debt and at the end of my rope.",
        "My hours were cut, so we are cutting back. It has begun in Europe.",
    ],
)
def test_other_words_are_left(text):
    assert masked(text) == text


@given(st.lists(st.sampled_from(["cut", "my", "arm", "pills", "of", "12", "İ😭", ",", "\n"])))
def test_spans_are_in_order_and_apart(words):
    text = " ".join(words)
    edges = [edge for span in method_spans(text) for edge in span]
    assert edges == sorted(set(edges)) and all(edge <= len(text) for edge in edges)
