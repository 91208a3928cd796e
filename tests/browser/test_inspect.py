from playwright.sync_api import expect

from postlens.dashboard.explanation.wording import score
from postlens.dashboard.inspecting.examples import EXAMPLES
from tests.browser.driving import (
    choose,
    download,
    inspect,
    paste,
    serious_accessibility_faults,
    settle,
    shown_scores,
)

SLEEPLESS = EXAMPLES["Sleepless and anxious"]
EXAMS = EXAMPLES["Exam stress"]


def scores(analyzer, text):
    return {name: score(head.score) for name, head in analyzer.assess([text])[0].heads.items()}


def test_a_clinician_goes_from_the_statement_through_every_explanation(server, page, analyzer):
    page.goto(server.url)
    choose(page, "Invented example", "Sleepless and anxious")

    statements = page.locator(".pl-statements")
    expect(statements).to_contain_text("easier if I just disappeared.")
    expect(statements).to_contain_text("Crisis contacts")
    expect(page.locator(".pl-page")).to_have_text(SLEEPLESS)
    assert statements.bounding_box()["y"] < page.locator(".pl-scores").bounding_box()["y"]
    assert shown_scores(page) == scores(analyzer, SLEEPLESS)
    expect(page.get_by_text("This post", exact=False).last).to_be_visible()

    panel = page.get_by_role("tabpanel")
    for tab, words in [
        ("Sentences", "Sentence, strongest first"),
        ("Tags", "The post as a whole"),
        ("Tag paths", "sleep → anxiety"),
        ("Knowledge graph", "Without these 10 links"),
    ]:
        page.get_by_role("tab", name=tab, exact=True).click()
        expect(panel).to_contain_text(words)
        settle(page)
        assert serious_accessibility_faults(page) == []

    page.get_by_role("slider").press("ArrowLeft")
    expect(panel).to_contain_text("Without these 9 links")
    expect(panel.locator("table").first.locator("tbody tr")).to_have_count(9)
    expect(page.frame_locator("iframe").locator("canvas")).to_be_visible()

    choose(page, "Score to explain", "Stress")
    expect(page.locator(".pl-summary")).to_contain_text("labelled as stressed")
    expect(panel).to_contain_text("Without these 9 links")


def test_a_dark_tablet_has_no_sideways_scroll_and_no_serious_fault(server, new_page):
    page = new_page(color_scheme="dark", viewport={"width": 820, "height": 1100})
    inspect(page, server, EXAMPLES["An interview"])
    page.get_by_text("Read as a transcript: 3 of 6 turns scored").click()
    expect(page.get_by_role("cell", name="Who can you talk to?")).to_be_visible()

    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert serious_accessibility_faults(page) == []


def test_what_if_shows_the_score_of_the_edited_text(server, page, analyzer):
    edited = SLEEPLESS.partition(" Lately")[0]
    inspect(page, server, SLEEPLESS)
    page.get_by_text("What if it were worded differently?").click()
    page.get_by_label("Edited post").first.fill(edited)
    page.get_by_role("button", name="Compare").click()

    before, after = page.locator(".pl-version").first, page.locator(".pl-version").last
    expect(after.locator(".pl-page")).to_have_text(edited)
    expect(after.locator("b")).to_have_text(scores(analyzer, edited)["suicide"])
    expect(after).to_contain_text("No statement")
    expect(before).to_contain_text("Statement (")

    paste(page, EXAMS)
    expect(after.locator(".pl-page")).to_have_text(EXAMS)


def test_the_note_is_copied_and_the_download_opens_offline(server, new_page, analyzer, tmp_path):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    inspect(page, server, SLEEPLESS)
    download(page).save_as(tmp_path / "explanation.html")
    page.get_by_role("button", name="Copy a note").click()
    page.get_by_role("button", name="Copy to clipboard").click()
    page.get_by_role("button", name="Copied").wait_for()
    assert "if I just disappeared." in page.evaluate("navigator.clipboard.readText()")

    offline = new_page(offline=True)
    offline.goto((tmp_path / "explanation.html").as_uri())
    expect(offline.locator("main")).to_contain_text(analyzer.bundle.version)
    assert shown_scores(offline) == shown_scores(page)


def test_ten_tabs_explaining_at_once_get_the_single_user_results(server, page, analyzer):
    posts = [*EXAMPLES.values(), *(f"{text} I am so angry." for text in EXAMPLES.values())][:10]
    tabs = [page, *(page.context.new_page() for _ in posts[1:])]
    for tab, post in zip(tabs, posts, strict=True):
        # Drawing ten charts in software would take most of this test's time.
        network = page.context.new_cdp_session(tab)
        network.send("Network.enable")
        network.send("Network.setBlockedURLs", {"urls": ["*PlotlyChart*"]})
        tab.set_viewport_size({"width": 500, "height": 400})
        tab.goto(server.url)
        tab.get_by_label("Post or transcript").fill(post)
    assert not any(tab.locator(".pl-scores").count() for tab in tabs)
    # Leaving the box sends the post, so every tab leaves it at the same moment.
    moment = page.evaluate("Date.now()") + 2000
    for tab in tabs:
        tab.get_by_role("button", name="Inspect", exact=True).evaluate(
            "(button, at) => { setTimeout(() => button.focus(), at - Date.now()) }", moment
        )

    for tab, post in zip(tabs, posts, strict=True):
        expect(tab.locator(".pl-summary li")).to_have_text(list(analyzer.explain(post).summary))
        assert shown_scores(tab) == scores(analyzer, post)
