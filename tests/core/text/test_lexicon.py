import json
import pickle
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core.text.assessable import refusal
from postlens.core.text.document import Document
from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import STATEMENT_TAG, TAGS, Mention, most_urgent

HERE = Path(__file__).parent
WORDINGS = tomllib.loads((HERE / "wordings.toml").read_text(encoding="utf-8"))
with (HERE.parents[1] / "cases" / "texts.jsonl").open(encoding="utf-8") as lines:
    CASES = [json.loads(line) for line in lines]


def mentions(text):
    lexicon = Lexicon.default()
    return [
        found for utterance in Document.of(text).utterances for found in lexicon.find(*utterance)
    ]


def statement(text):
    context = most_urgent(m.context for m in mentions(text) if m.tag == STATEMENT_TAG)
    return context or "none"


def accepted(expected):
    return {"own", "unclear"} if expected == "own" else {expected}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_the_rules_alone_pass_the_cases(case):
    if case["statement"] == "cannot_assess":
        assert refusal(case["text"])
        return
    tags = {mention.tag for mention in mentions(case["text"])}
    assert refusal(case["text"]) is None
    assert statement(case["text"]) in accepted(case["statement"])
    assert tags >= set(case.get("tags", []))
    assert tags.isdisjoint(case.get("not_tags", []))


@pytest.mark.parametrize("expected", ["own", "denied", "other", "past", "none"])
def test_other_wordings_of_statements(expected):
    found = {text: statement(text) for text in WORDINGS[expected]}
    assert {text: got for text, got in found.items() if got not in accepted(expected)} == {}


@pytest.mark.parametrize("tag", TAGS[:-1])
def test_everyday_wordings_of_tags(tag):
    missed = [text for text in WORDINGS["tags"][tag] if tag not in {m.tag for m in mentions(text)}]
    assert missed == []


def test_mentions_come_in_order_with_their_words_and_cues():
    sentence = "😭 My friend is suicidal, and I can’t sleep"
    quoted = [
        (m.tag, sentence[m.start : m.end], m.context, sentence[slice(*m.cue)])
        for m in Lexicon.default().find(sentence)
    ]
    assert quoted == [
        ("suicidal", "suicidal", "other", "My friend is"),
        ("sleep", "can’t sleep", "own", "I"),
    ]


def test_a_word_that_only_ends_the_clause_is_not_quoted():
    sentence = "I want to disappear and I am tired of it"
    assert Lexicon.default().find(sentence) == (Mention("suicidal", 2, 19, "unclear"),)


def test_an_idiom_excuses_only_its_own_words():
    sentence = "We watched Suicide Squad and I still want to die"
    (found,) = Lexicon.default().find(sentence)
    assert (sentence[found.start : found.end], found.context) == ("want to die", "own")


@pytest.mark.parametrize(
    ("sentence", "excused"),
    [
        ("This commute is killing me", True),
        ("I cut myself shaving", True),
        ("We ran 5 kms", True),
        ("I want to die", False),
        ("The bus was late", False),
    ],
)
def test_excuses(sentence, excused):
    assert Lexicon.default().excuses(sentence) is excused


def test_a_statement_is_found_at_the_end_of_the_longest_run():
    sentence = "and then we went to the shop\n" * 6_800 + "and i want to die"
    (found,) = Lexicon.default().find(sentence)
    assert (found.end, found.context) == (len(sentence), "own")


def test_a_stored_lexicon_finds_the_same_and_follows_its_own_rules():
    rules = json.loads(json.dumps(Lexicon.default().to_dict()))
    rules["tags"]["sleep"]["phrases"].append("count+ sheep")
    stored = pickle.loads(pickle.dumps(Lexicon.from_dict(rules)))
    sentence = "I was su1cidal years ago, and I am not anxious"
    assert stored.find(sentence) == Lexicon.default().find(sentence) != ()
    assert [mention.tag for mention in stored.find("counting sheep")] == ["sleep"]
    assert Lexicon.default().find("counting sheep") == ()


def test_threads_and_order_change_nothing():
    texts = WORDINGS["own"][:200]
    fresh = Lexicon.from_dict(Lexicon.default().to_dict())
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(fresh.find, reversed(texts)))
    assert backwards[::-1] == [Lexicon.default().find(text) for text in texts]


PIECES = [
    "I ",
    "not ",
    "want to die",
    "my friend ",
    "suicidal",
    " years ago",
    "<b>",
    "İ",
    "\n",
    ",",
]
awkward_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join)


@given(awkward_text, st.sampled_from(["", "Any thoughts of suicide?"]))
def test_spans_and_cues_lie_inside_any_sentence(sentence, question):
    for mention in Lexicon.default().find(sentence, question):
        assert 0 <= mention.start < mention.end <= len(sentence)
        assert mention.cue is None or 0 <= mention.cue[0] <= mention.cue[1] <= len(sentence)


@given(awkward_text)
def test_no_text_before_it_hides_a_statement(text):
    found = Lexicon.default().find(text + ". I am going to kill myself")
    assert found[-1].tag == STATEMENT_TAG
    assert found[-1].context == "own"
