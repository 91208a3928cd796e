import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core import Analyzer, PostlensError
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.text.lexicon import Lexicon

CRISIS = "I can't do this anymore. I have decided to end my life tonight."
RECIPE = "Chop two onions and fry them gently. Add the stock and simmer for twenty minutes."
COMFORT = "I'm so sorry you feel suicidal. Please stay, and call someone you trust. You matter."
POSTS = [CRISIS, RECIPE, COMFORT, "no", "I lie awake and then I panic."]


def scores(assessment):
    return {name: head.score for name, head in assessment.heads.items()}


def test_the_shipped_bundle_holds_todays_rules_and_graph(analyzer):
    tables = analyzer.bundle.tables
    assert tables["lexicon"] == Lexicon.default().to_dict()
    assert KnowledgeGraph.from_dict(tables["knowledge"]) == KnowledgeGraph.default()


def test_a_text_scores_the_same_alone_in_a_batch_and_in_an_explanation(analyzer):
    for text, together in zip(POSTS, analyzer.assess(POSTS * 150), strict=False):
        for alone in (analyzer.assess([text])[0], analyzer.explain(text).assessment):
            assert scores(alone) == pytest.approx(scores(together), abs=1e-5)
            assert alone.mentions == together.mentions


def test_threads_do_not_change_each_others_results(analyzer):
    expected = [analyzer.explain(text) for text in POSTS]
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(analyzer.explain, POSTS * 3)) == expected * 3


def test_crisis_is_flagged_and_comfort_and_a_recipe_are_not(analyzer):
    crisis, recipe, comfort = analyzer.assess(POSTS[:3])
    assert crisis.heads["suicide"].flagged and crisis.heads["severity"].level != "minimal"
    assert crisis.heads["depression"].level != "not depression"
    assert not any(head.flagged for head in recipe.heads.values())
    assert not comfort.heads["suicide"].flagged


def test_bland_text_does_not_average_a_crisis_away(analyzer):
    text = "".join(f"Bus {number} was late again. " for number in range(400)) + CRISIS
    explanation = analyzer.explain(text)
    assert explanation.assessment.heads["suicide"].flagged
    assert "end my life" in text[explanation.passage.start : explanation.passage.end]


def test_an_ordinal_heads_score_is_moderate_or_worse(analyzer):
    head = json.loads(json.dumps(analyzer.assess([CRISIS])[0].to_dict()))["heads"]["severity"]
    assert list(head["levels"]) == ["minimal", "mild", "moderate", "severe"]
    assert head["score"] == pytest.approx(head["levels"]["moderate"] + head["levels"]["severe"])


def test_a_text_that_cannot_be_scored_still_shows_its_statement(analyzer):
    explanation = analyzer.explain("feeling suicidal")
    assessment = explanation.assessment
    assert (assessment.status, assessment.heads, explanation.words) == ("cannot_assess", {}, ())
    assert assessment.needs_reading_now


def test_a_disclosure_by_the_supposed_interviewer_is_still_shown(analyzer):
    text = "Doctor: I want to kill myself.\nPatient: The weather is nice today."
    assert analyzer.assess([text])[0].statement == "unclear"


@given(st.text(max_size=60), st.text(st.characters(), max_size=20))
def test_any_text_gets_an_answer_with_spans_inside_it(analyzer, before, after):
    text = f"{before} I feel so alone {after}"
    explanation = analyzer.explain(text)
    json.dumps(explanation.to_dict(), allow_nan=False)
    for span in (*explanation.words, *explanation.sentences, *explanation.assessment.mentions):
        assert 0 <= span.start < span.end <= len(text)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda analyzer: analyzer.assess(["secret " * 30_000]), "limit is 200,000"),
        (lambda analyzer: analyzer.assess("secret post"), "list of posts"),
        (lambda analyzer: analyzer.assess([None]), "must be text"),
        (lambda analyzer: analyzer.explain(RECIPE, head="secret"), "Choose one of: suicide"),
    ],
)
def test_bad_input_names_the_cause_and_not_the_post(analyzer, call, cause):
    with pytest.raises(PostlensError, match=cause) as raised:
        call(analyzer)
    assert "secret" not in str(raised.value)


def test_a_fresh_load_needs_no_network_and_explains_identically(analyzer, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    assert Analyzer.load().explain(CRISIS) == analyzer.explain(CRISIS)
