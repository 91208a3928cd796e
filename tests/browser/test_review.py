"""Reviewing as people do: by keyboard, with refreshes, colleagues and a restart."""

import csv
import json
import os
import signal
import time

import pytest
from playwright.sync_api import expect

from postlens.core.review.batches import accounts, list_batches
from postlens.core.review.scoring import backlog
from postlens.core.review.store import Store
from tests.browser.driving import serious_accessibility_faults, serving, settle

HOSTILE = '<img src="http://127.0.0.1:9/x"> *sigh* ![x](http://127.0.0.1:9/y)'
POSTS = {
    "007": "kms",
    "a": "I want to die, and I counted my tablets last night.",
    "b": "I keep thinking about suicide. " + HOSTILE,
    "c": "The soup turned out well, and there is enough for Thursday.",
    "d": "=1+1",
}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("review")) as running:
        yield running


def upload(page, server, path):
    page.goto(f"{server.url}/import_posts")
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name="Import", exact=True).click()


def in_hand(page):
    page.locator("[data-post]").wait_for()
    page.get_by_role("button", name="Skip").wait_for()
    settle(page)
    return page.locator("[data-post] h2 bdi").inner_text()


def press(page, key, receipt):
    """Returns the post that the key was pressed on."""
    post = in_hand(page)
    page.keyboard.press(key)
    page.get_by_text(receipt.format(post)).wait_for()
    page.locator(f'[data-post] h2 bdi:text-is("{post}")').wait_for(state="detached")
    return post


def download(page, server, title):
    page.goto(f"{server.url}/audit")
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name=title).click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_import_review_by_keyboard_refresh_and_export(page, new_page, own_server, tmp_path):
    path = tmp_path / "week *12*.jsonl"
    path.write_text("\n".join(json.dumps({"id": k, "text": v}) for k, v in POSTS.items()))
    upload(page, own_server, path)
    page.get_by_text("5 read = 3 scored + 0 duplicate + 2 cannot assess + 0 rejected").wait_for()
    page.get_by_role("button", name="Open the queue").click()
    assert in_hand(page) == "007"

    colleague = new_page()
    colleague.goto(f"{own_server.url}/queue")
    theirs = in_hand(colleague)
    assert theirs in ("a", "b")
    colleague.reload()
    assert in_hand(colleague) == theirs
    colleague.close()  # which frees that post

    page.keyboard.press("n")
    page.keyboard.type("dusty keys")  # five of its letters are also keys
    page.keyboard.press("Enter")
    page.locator(".pl-history", has_text="dusty keys").wait_for()
    press(page, "e", "you escalated {}")

    mistake = press(page, "d", "you dismissed {}")
    settle(page)
    page.keyboard.press("u")
    page.get_by_text("then undid that").wait_for()
    assert in_hand(page) == mistake
    for _ in "ab":
        page.get_by_role("heading", name="Why").wait_for()
        post = page.get_by_role("region", name="The post")
        if in_hand(page) == "a":
            assert "tablets" not in page.get_by_test_id("stMain").inner_text()
            assert serious_accessibility_faults(page) == []
            post.locator(".pl-mask").click()
        expect(post).to_have_text(POSTS[in_hand(page)], use_inner_text=True)
        last = press(page, "y", "you confirmed {}")

    page.reload()
    page.get_by_text(f"you confirmed {last}").wait_for()
    rows = download(page, own_server, "Decisions")
    assert [(row["id"], row["decision"], row["note"]) for row in rows] == (
        [("007", "escalate", "dusty keys"), ("a", "confirm", ""), ("b", "confirm", "")]
    )
    assert "text" not in rows[0]
    assert "suicide" not in own_server.log.read_text()


def test_a_decision_lands_on_the_selected_post_however_the_list_is_sorted(
    page, own_server, tmp_path
):
    path = tmp_path / "sorting.csv"
    rows = "".join(f"s{n},2026-01-0{n},zebra crossing number {n}\n" for n in range(1, 5))
    path.write_text("id,date,text\n" + rows)
    upload(page, own_server, path)
    page.get_by_text("4 read = 4 scored").wait_for()
    page.goto(f"{own_server.url}/queue?order=Oldest")
    page.get_by_placeholder("Search words").fill("ZEBRA")
    page.keyboard.press("Enter")
    page.get_by_text("list of 4 posts").click()
    assert in_hand(page) == "s1"

    grid = page.get_by_test_id("stDataFrame")
    for top_row in ("s1", "s4"):  # sort by id, then the other way
        grid.click(position={"x": 15, "y": 17}, delay=50)
        expect(grid.get_by_test_id("glide-cell-0-0")).to_have_text(top_row)
        page.wait_for_timeout(600)  # or the next is a double click
    grid.click(position={"x": 15, "y": 17 + 35 * 2}, delay=50)
    page.get_by_role("heading", name="Post s3").wait_for()

    page.get_by_role("button", name="Filter").first.click()
    page.get_by_text("Newest").click()
    page.get_by_text("newest first").wait_for()
    page.keyboard.press("Escape")
    assert press(page, "e", "you escalated {}") == "s3"
    page.reload()
    page.get_by_text("you escalated s3").wait_for()

    held = in_hand(page)
    page.keyboard.down("d")
    page.get_by_text(f"you dismissed {held}").wait_for()
    settle(page)
    page.keyboard.down("d")  # the repeat of a key that is still held
    page.keyboard.up("d")
    skipped = press(page, "s", "you skipped {}")
    log = [(row["action"], row["id"]) for row in download(page, own_server, "Audit log")]
    assert log[-4:-1] == [("escalate", "s3"), ("dismiss", held), ("skip", skipped)]


def test_scoring_outlives_its_tab_and_resumes_after_a_restart(
    new_page, own_server, start_server, tmp_path
):
    """The last in this file, because it kills the server."""
    path = tmp_path / "many.csv"
    path.write_text("text\n" + "".join(f"I have been awake for {n} hours\n" for n in range(1000)))
    page = new_page()
    upload(page, own_server, path)
    store = Store(f"sqlite:///{own_server.home}/review.db")

    def wait_for(is_reached):
        deadline = time.monotonic() + 180
        while not is_reached():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    wait_for(lambda: backlog(store).unscored > 0)
    page.close()
    wait_for(lambda: list_batches(store)[0].rows_read == 1000)
    left = backlog(store).unscored
    wait_for(lambda: backlog(store).unscored < left)
    os.kill(own_server.pid, signal.SIGKILL)
    assert backlog(store).unscored > 0

    new_page().goto(start_server(own_server.home).url)
    wait_for(lambda: backlog(store).unscored == 0)
    assert accounts(store, [list_batches(store)[0].id])[0].counts["scored"] == 1000
