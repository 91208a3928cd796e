from dataclasses import replace

from playwright.sync_api import expect

from postlens.core.heads.versions import activate
from postlens.models.bundle import SHIPPED, Bundle
from tests.browser.driving import (
    choose,
    download,
    inspect,
    serious_accessibility_faults,
    settle,
    shown_scores,
)
from tests.core.heads.invented import HOSTILE, labelled_rows, write_rows


def go_to(page, title):
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def upload(page, path, cases):
    page.locator("input[type=file]").set_input_files(path)
    choose(page, "Labels that mark a case", f"{HOSTILE} ({cases} rows)")
    page.keyboard.press("Escape")
    expect(page.get_by_text("Labels that are not cases")).to_be_visible()
    settle(page)


def test_a_lead_adds_a_head_sets_its_threshold_and_explains_a_post(
    start_server, page, requests, tmp_path, home
):
    rows = [row | {"label": HOSTILE} if row["label"] == "Sleep" else row for row in labelled_rows()]
    mislabelled = f"I water the tomatoes and prune the roses {HOSTILE}"
    shipped = Bundle.load(SHIPPED)  # one shipped head is enough, and keeps the report quick
    activate(replace(shipped, heads={"suicide": shipped.head("suicide")}), "lead", "Started.")
    server = start_server(home)

    page.goto(f"{server.url}/add_head")
    upload(page, write_rows(tmp_path / "labelled.csv", rows), cases=72)
    page.get_by_role("textbox", name="Name", exact=True).fill("poor_sleep")
    page.get_by_role("button", name="Train the head").click()
    expect(page.get_by_text("identical, bit for bit")).to_contain_text(HOSTILE)
    page.get_by_role("button", name="Approve and use").click()
    expect(page.get_by_text("Version 2 is in use")).to_be_visible()

    go_to(page, "Heads")
    expect(page.get_by_text("Measure, on")).to_be_visible()
    expect(page.get_by_role("combobox", name="Head")).to_have_value("Poor sleep (poor_sleep)")
    assert serious_accessibility_faults(page) == []
    page.get_by_role("tab", name="Threshold").click()
    page.get_by_role("slider").press("PageDown")
    expect(page.get_by_role("slider")).to_have_value("80")
    settle(page)
    page.get_by_role("button", name="Save this threshold").click()
    expect(page.get_by_text("Version 3 is in use")).to_contain_text("to find 80% of cases")
    expect(page.get_by_text("This is the threshold in use")).to_be_visible()

    page.get_by_role("tab", name="Check on your file").click()
    upload(
        page, write_rows(tmp_path / "own.csv", [*rows, rows[0] | {"text": mislabelled}]), cases=73
    )
    page.get_by_role("button", name="Check the head").click()
    expect(page.get_by_text("Of 145 rows, 145 were used")).to_be_visible()
    expect(page.locator(".pl-post").first).to_have_text(mislabelled)
    page.get_by_role("tab", name="Recalibrate").click()
    page.get_by_role("button", name="Recalibrate on these posts").click()
    expect(page.get_by_text("Version 4 is in use")).to_be_visible()

    go_to(page, "Board report")
    page.get_by_role("button", name="Prepare the report").click()
    download(page).save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("cell", name="to find 80% of cases")).to_be_visible()
    expect(page.locator("figure").last.locator("svg").first).to_be_visible()

    inspect(page, server, "I have not slept for a week, and I lie awake until dawn.")
    choose(page, "Score to explain", "Poor sleep")
    expect(page.get_by_text(f"labelled “{HOSTILE}”").first).to_be_visible()
    assert "poor_sleep" in shown_scores(page)
    assert not [url for url in requests if "127.0.0.1:9/" in url]
