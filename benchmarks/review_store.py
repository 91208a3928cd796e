"""The queue's pace and an import's memory: `python -m benchmarks.review_store [--posts N]`."""

import argparse
import csv
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import explain, post, report, timed, wait_for_text
from postlens.core.review.decisions import decide
from postlens.core.review.importing import EXAMPLE_FILE
from postlens.core.review.posts import read_post
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.scoring import backlog, save_assessments
from postlens.core.review.store import URL_VARIABLE, Store, open_store
from postlens.core.tables.reading import open_table
from tests.browser.driving import PATIENCE, POSTLENS, find_chromium, serving, settle
from tests.core.review.filling import import_file

DISTINCT_POSTS = 100
READING_SECONDS = 1.5  # spent on each post; a person takes longer
EXAMPLES = [row["text"] for row in open_table(EXAMPLE_FILE).rows() if len(row["text"]) > 60]


def write_posts(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "author", "date", "text"])
        for number, text in enumerate(texts):
            date = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
            writer.writerow([f"{path.stem}-{number}", f"user{number // 5}", date, text])
    return path


def import_peak(scratch: Path, posts: int) -> float:
    """The peak megabytes of `postlens review import`, which scores every one of the posts."""
    texts = (f"I have slept badly for {number} nights now." for number in range(posts))
    command = [POSTLENS, "review", "import", write_posts(scratch / f"short{posts}.csv", texts)]
    environment = os.environ | {"POSTLENS_HOME": str(scratch / f"home{posts}")}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    megabytes = usage.ru_maxrss * 1024 / 1e6
    report(f"Import {posts:,} short posts", [time.perf_counter() - start], f"{megabytes:.0f} MB")
    return megabytes


def fill(store: Store, scratch: Path, posts: int) -> None:
    """Posts of about 150 words. Each takes the real assessment of one of a few distinct texts."""
    from postlens.core import Analyzer

    draw = random.Random(0)
    texts = [" ".join(draw.sample(EXAMPLES, 8)) for _ in range(DISTINCT_POSTS)]
    path = write_posts(scratch / "usual.csv", (texts[n % len(texts)] for n in range(posts)))
    start = time.perf_counter()
    import_file(store, path)
    report(f"Store {posts:,} posts, unscored", [time.perf_counter() - start])

    analyzer = Analyzer.load()
    assessments, scorer = analyzer.assess(texts), follow_bundle(store, analyzer.bundle).scorer
    for first in range(0, posts, 500):
        numbers = range(first, min(first + 500, posts))
        save_assessments(store, scorer, {n + 1: assessments[n % len(texts)] for n in numbers})
    for post_id in draw.sample(range(1, posts + 1), posts // 50):
        decide(store, read_post(store, post_id).shown(), "another reviewer", "dismiss")


def visit(page: Page, title: str, selector: str) -> float:
    link = page.get_by_test_id("stSidebarNav").get_by_role("link", name=title)
    link.hover()
    seconds = timed(link.click, lambda: wait_for_text(page, selector, ""))
    settle(page)
    return seconds


def open_queue(page: Page) -> float:
    visit(page, "Inspect", "textarea")
    return visit(page, "Queue", "[data-post]")


def next_post(page: Page) -> tuple[float, float]:
    """From the key to the next post's text, and to its explanation."""
    wait_for_text(page, ".pl-summary", "Why")
    page.wait_for_timeout(READING_SECONDS * 1000)
    before = page.locator("[data-post]").get_attribute("data-post")
    start = time.perf_counter()
    page.keyboard.press("y")
    seconds = []
    for part in (".pl-page", ".pl-summary"):
        page.wait_for_function(
            "([before, part]) => document.querySelector('[data-post]').dataset.post != before"
            " && document.querySelector(part)?.closest('[data-stale=false]')",
            arg=[before, part],
        )
        seconds.append(time.perf_counter() - start)
    return seconds[0], seconds[1]


def search(page: Page, words: str) -> float:
    page.get_by_placeholder("Search words").fill(words)
    seconds = timed(
        lambda: page.keyboard.press("Enter"), lambda: wait_for_text(page, ".pl-note", f"“{words}”")
    )
    settle(page)
    return seconds


def time_pages(page: Page, store: Store, scratch: Path) -> None:
    report("Inspect, first post", [explain(page, post(200, 0))])
    report("Inspect", [explain(page, post(200, variant)) for variant in range(1, 4)])
    report("Open the queue", [open_queue(page) for _ in range(5)], "target: 1 s")
    shown, explained = zip(*(next_post(page) for _ in range(10)), strict=True)
    report("Next post", list(shown), "target: 0.5 s")
    report("Next post, explained", list(explained))
    report("Search", [search(page, words) for words in ("lentil", "night shifts", "no such")])

    import_file(store, write_posts(scratch / "more.csv", (post(200, n) for n in range(9, 5009))))
    visit(page, "Import", "[data-testid=stProgress]")
    visit(page, "Inspect", "textarea")
    report("Inspect, during an import", [explain(page, post(200, n)) for n in range(4, 7)])
    open_queue(page)
    report("Next post, during an import", [next_post(page)[0] for _ in range(5)])
    if not backlog(store).unscored:
        raise SystemExit("The import ended too soon for those two figures to count.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=50_000)
    parser.add_argument("--only", choices=("memory", "pace"))
    arguments = parser.parse_args()
    os.environ.pop(URL_VARIABLE, None)  # never a team's own store
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if arguments.only != "pace":  # first, because a child's peak starts from its parent's
            few, many = (import_peak(scratch, n) for n in (arguments.posts // 10, arguments.posts))
            print(f"Memory for ten times the posts: {many / few - 1:+.0%}  target: within 20%")
        if arguments.only == "memory":
            return
        os.environ["POSTLENS_HOME"] = str(scratch / "home")
        fill(open_store(), scratch, arguments.posts)
        with serving(scratch / "home") as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            page = browser.new_page(viewport={"width": 1366, "height": 900})
            page.set_default_timeout(PATIENCE)
            page.goto(server.url)
            time_pages(page, open_store(), scratch)


if __name__ == "__main__":
    main()
