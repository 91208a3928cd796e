import re
from html import unescape

import pytest
from streamlit.testing.v1 import AppTest

from postlens.core.review.importing import import_example
from postlens.core.review.preferences import Preferences, save_preferences
from postlens.core.review.queue import tally
from postlens.core.review.store import URL_VARIABLE, open_store
from postlens.dashboard import identity
from postlens.dashboard.review.session import PAGES, scorer_of
from tests.core.review.filling import act, exported, listed


@pytest.fixture
def store(monkeypatch):
    monkeypatch.delenv(URL_VARIABLE, raising=False)
    log_in(monkeypatch, "ann", is_lead=False)
    opened = open_store()
    import_example(opened, "lead")
    scorer_of(opened).wake()
    scorer_of(opened).wait()
    return opened


def log_in(monkeypatch, name, is_lead):
    monkeypatch.setattr(identity, "find_user", lambda: identity.User(name, is_lead))


def visit(name, **state):
    page = AppTest.from_file(str(PAGES / f"{name}.py"), default_timeout=120)
    for key, value in state.items():
        page.session_state[key] = value
    return page.run()


def shown(page):
    assert not page.exception
    html = " ".join(element.proto.body for element in page.main.get("html"))
    html = re.sub(r"<(style|script)>.*?</\1>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def click(page, title):
    return next(button for button in page.button if button.label == title).click().run()


def test_blind_mode_hides_the_score_until_the_decision(store):
    save_preferences(store, "ann", Preferences(blind=True))
    act(store, "ex-08", "confirm", "bo")
    page = visit("queue", **{"queue.list": True})
    assert "hidden until you have decided" in shown(page)
    assert not re.search(r"\b0\.\d\d|Flagged", shown(page))
    assert {"Score", "Queued for"}.isdisjoint(page.dataframe[0].value.columns)
    assert re.search(r"you confirmed ex-\d\d\. [^:]+: [<>]?0\.\d\d", shown(click(page, "Confirm")))
    line = exported(store, "log")[-2]
    assert (line["reviewer"], line["blind"], line["head"]) == ("ann", True, "suicide")


def test_a_second_reader_sees_neither_the_first_verdict_nor_its_note(store):
    act(store, "ex-12", "escalate", "bo", note="zanzibar")
    page = visit("queue", pile="second_reads")
    assert "Post ex-12" in shown(page)
    assert not re.search(r"zanzibar|\bbo\b|Escalated|\b0\.\d\d", shown(page))
    click(page, "Dismiss")
    assert listed(store, pile="disagreements") == listed(store, pile="escalations") == ["ex-12"]
    assert "bo escalated ann dismissed" in shown(visit("audit", **{"audit.panel": "Agreement"}))


def test_the_next_post_is_explained_before_it_is_shown(store):
    page = visit("queue")
    assert "Post ex-08" in shown(page)  # too short to have an explanation of its own
    (ahead,) = page.session_state["queue.preparer"].futures.values()
    assert ahead.result(60).summary[0] in shown(click(page, "Confirm"))


def test_an_escalation_is_handed_over_and_closed(store):
    save_preferences(store, "ann", Preferences(escalate_to="duty nurse"))
    click(visit("queue"), "Escalate")
    page = visit("queue", pile="escalations")
    assert "Escalated to duty nurse" in shown(page)
    next(box for box in page.text_input if box.label == "Hand over to").set_value("bo").run()
    assert "Escalated to bo" in shown(page)
    assert "No escalation is open" in shown(click(page, "Close the escalation"))


def test_a_filter_says_which_statements_it_hides_and_an_authors_posts_are_listed(store):
    page = visit("queue", tag="sleep", **{"queue.author": True})
    assert "Post ex-03" in shown(page) and "Outside this view, to read now" in shown(page)
    assert list(page.dataframe[0].value["Id"]) == ["ex-01", "ex-02", "ex-03"]
    assert "Post ex-08" in shown(click(page, "Clear the filters"))


def test_only_a_lead_can_purge(store, monkeypatch):
    assert "Only a lead can purge" in shown(visit("import_posts"))
    log_in(monkeypatch, "lead", is_lead=True)
    page = visit("import_posts")
    page.text_input("purge.author.0").set_value("example_heron").run()
    assert "Purged 3 posts" in shown(click(page, "Purge 3 posts"))
    assert tally(store).stored == 21


def test_a_wrong_guess_of_columns_can_be_corrected(store):
    page = visit("import_posts")
    content = b"id,text,reply\n1,the first thing said,what was said back\n"
    page.file_uploader[0].set_value(("a.csv", content, "text/csv")).run()
    assert "the first thing said" in shown(page)
    page.multiselect[0].set_value(["reply"]).run()
    click(page, "Import")
    scorer_of(store).wait()
    assert exported(store, "rows", with_text=True)[-1]["text"] == "what was said back"


def test_each_audit_panel_is_drawn(store):
    act(store, "ex-12", "dismiss")
    expected = {"Precision": "0% (0% to 79%)", "False alarms": "ex-12", "Log": "ann dismiss ex-12"}
    for panel, words in expected.items():
        assert words in shown(visit("audit", **{"audit.panel": panel}))
    page = visit("audit", **{"audit.panel": "Misses"})
    page.session_state["audit.panel"] = "Misses"
    assert f"0 of {min(100, tally(store).not_flagged)}" in shown(click(page, "Draw a sample"))
