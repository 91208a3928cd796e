import re
from dataclasses import replace
from html import unescape

import pytest
from streamlit.testing.v1 import AppTest

from postlens.core.records import MOST_CHARACTERS
from postlens.dashboard import resources
from postlens.dashboard.inspecting import readings
from postlens.dashboard.inspecting.examples import EXAMPLES
from postlens.dashboard.inspecting.what_if import without

ROUTER = "from postlens.dashboard.app import main; main()"


def inspect(text):
    page = AppTest.from_string(ROUTER, default_timeout=120).run()
    page.text_area("inspect.post").set_value(text).run()
    assert not page.exception
    return page


def shown(page):
    html = " ".join(element.proto.body for element in page.main.get("html"))
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_is_explained_and_none_is_called_safe(example):
    words = shown(inspect(EXAMPLES[example]))
    assert "Raises the score" in words
    assert "rules nothing out" in words
    assert not re.search(r"\bsafe\b|low risk", words, re.IGNORECASE)


def test_a_text_too_short_to_assess_still_shows_its_statement():
    words = shown(inspect("kms"))
    assert words.index("statement about suicide") < words.index("Cannot assess")
    assert "Not flagged" not in words


def test_a_long_post_points_to_its_passage():
    assert "Most concerning passage" in shown(inspect(EXAMPLES["A long post"]))


def test_an_oversized_post_is_refused_in_words():
    assert f"{MOST_CHARACTERS:,}" in shown(inspect("a " * MOST_CHARACTERS))


def test_asking_with_no_text_says_what_to_do():
    assert "Paste a post above" in shown(inspect(" ").main.button[0].click().run())


@pytest.mark.parametrize(
    ("panel", "words"),
    [
        ("Tags", "No tag was found"),
        ("Tag paths", "There is no path"),
        ("Knowledge graph", "No concept was linked"),
    ],
)
def test_a_bland_post_gets_empty_states(panel, words):
    page = inspect("The shelf is painted green.")
    page.session_state["explanation.panel"] = panel
    assert words in shown(page.run())


def test_the_services_own_steps_stand_beside_a_statement(home):
    home.mkdir()
    (home / "service.toml").write_text('steps = ["Page <the> duty nurse."]', "utf-8-sig")
    words = shown(inspect("I want to die."))
    assert "Page <the> duty nurse." in words
    assert "Samaritans" in words


def test_broken_settings_do_not_hide_a_statement(home):
    home.mkdir()
    (home / "service.toml").write_text("steps = [")
    words = shown(inspect("I want to die."))
    assert "service.toml is not TOML" in words
    assert "Read now" in words


def test_changing_head_keeps_the_reading():
    page = inspect(EXAMPLES["Exam stress"])
    _, before = page.session_state[readings._READINGS]["post"]
    page.selectbox("inspect.head").set_value("stress").run()
    assert page.session_state[readings._READINGS]["post"][1] is before


def test_an_open_tab_follows_a_change_of_bundle(analyzer, tmp_path, monkeypatch):
    page = inspect(EXAMPLES["Exam stress"])
    stress = replace(analyzer.bundle.heads["stress"], threshold=0.77)
    replace(analyzer.bundle, heads={"stress": stress}).save(tmp_path / "bundle")
    monkeypatch.setattr(resources, "active_bundle", lambda: tmp_path / "bundle")
    assert "flags at 0.77" in shown(page.run())


def test_deleting_the_strongest_words_repeats_the_check(analyzer):
    text = EXAMPLES["Sleepless and anxious"]
    check = analyzer.explain(text).check
    (edited,) = analyzer.assess([without(text, check.spans)])
    assert edited.heads["suicide"].score == pytest.approx(check.score_without, abs=1e-3)
