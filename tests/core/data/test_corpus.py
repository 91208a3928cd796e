import pytest

from postlens.core import PostlensError
from postlens.core.data.corpus import load_corpus, without_leaks
from postlens.core.data.examples import Example, bucket, english_key

STORY = "the kettle broke on monday and the shop had none left so we boiled water in a pan all week"


def test_the_hash_is_the_documented_one():
    assert english_key("A-b C!") == "abc"
    assert bucket("abc") == 0xBA7816BF % 100


def test_a_text_held_out_for_any_head_is_trained_on_by_none():
    examples = [
        Example(STORY, "a", "test", {"x": 1}),
        Example(STORY.upper() + "!", "b", "train", {"y": 1}),
        Example("A title: " + STORY, "b", "validation", {"y": 1}),
        Example("held out", "a", "validation", {"x": 0}),
        Example("Held out.", "b", "train", {"y": 0}),
        Example("twice", "b", "train", {"y": 0}),
        Example("Twice!", "b", "train", {"y": 0}),
    ]
    assert [(e.text, e.split) for e in without_leaks(examples)] == [
        ("held out", "validation"),
        ("Held out.", "validation"),
        ("twice", "train"),
        (STORY, "test"),
    ]


def test_missing_data_names_the_cure(tmp_path):
    with pytest.raises(PostlensError, match="postlens data download"):
        load_corpus(tmp_path)
