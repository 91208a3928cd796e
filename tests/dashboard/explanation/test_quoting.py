import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from postlens.dashboard.explanation.quoting import Mark, Post

TEXTS = st.text("ab <>&\"'\n🫠", max_size=30)
SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=4)


def text_of(html):
    return unescape(re.sub(r"<[^>]*>", "", str(html)))


def unmasked(html):
    return text_of(re.sub(r"<label.*?</label>", "", str(html), flags=re.DOTALL))


@given(TEXTS, SPANS, SPANS, st.integers(0, 10))
def test_any_marks_and_masks_keep_the_text_and_hide_just_the_masked(text, marks, masks, start):
    html = Post(text, masks).quote(start, marks=[Mark(*span, "found") for span in marks])

    assert text_of(html) == text[start:]
    hidden = {index for span in masks for index in range(*span)}
    assert unmasked(html) == "".join(text[i] for i in range(start, len(text)) if i not in hidden)


def test_one_click_shows_a_mask_that_covers_several_marks():
    html = Post("one two three", [(0, 7)]).quote(marks=[Mark(0, 3, "a"), Mark(4, 7, "a")])
    assert html.count("<input") == 1


def test_a_summary_is_masked_only_where_it_quotes_a_masked_word():
    post = Post("I kept the Tablets by the bed", [(7, 18)])
    assert unmasked(post.about("Without “tablets”, 0.81 becomes 0.34.")) == ""
    assert unmasked(post.about("Without “bed”, the score falls.")).startswith("Without")
