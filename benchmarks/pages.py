"""Time the dashboard as a user sees it, in Chromium: `python -m benchmarks.pages`."""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from postlens.dashboard.inspecting.examples import EXAMPLES
from tests.browser.driving import PATIENCE, choose, find_chromium, serving, settle

REPEATS = 5
HEADS = ("Stress", "Feeling a burden", "Not belonging", "Negative emotion", "Depression severity")


def post(words: int, variant: int) -> str:
    """No two sentences are alike, in one post or across them, so no encoding is reused."""
    pool = EXAMPLES["A long post"].split()
    chosen = [pool[index % len(pool)] for index in range(words - 1)]
    for index, word in enumerate(chosen):
        if word.endswith("."):
            chosen[index - 2] = f"{variant}{index}"
    return " ".join([*chosen, f"end{variant}."])


def wait_for_text(page: Page, selector: str, text: str) -> None:
    """Checked on every frame: Playwright's own waits back off to half a second."""
    page.wait_for_function(
        "([selector, text]) => [...document.querySelectorAll(selector)]"
        ".some(element => element.textContent.includes(text))",
        arg=[selector, text],
    )


def timed(action: Callable[[], object], shown: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    shown()
    return time.perf_counter() - start


def explain(page: Page, text: str) -> float:
    """From the key press to the word heatmap, the last part of the explanation to be drawn."""
    box = page.get_by_label("Post or transcript")
    box.fill(text)
    seconds = timed(
        lambda: page.keyboard.press("Control+Enter"),
        lambda: wait_for_text(page, ".pl-page", text.split()[-1]),
    )
    settle(page)
    return seconds


def change_head(page: Page, title: str) -> float:
    before = page.locator(".pl-page").inner_html()
    choose(page, "Score to explain", title)
    start = time.perf_counter()
    page.wait_for_function(
        "before => document.querySelector('.pl-page').innerHTML != before", arg=before
    )
    seconds = time.perf_counter() - start
    settle(page)
    return seconds


def change_k(page: Page, top_k: int) -> float:
    page.get_by_role("slider").focus()
    seconds = timed(
        lambda: page.keyboard.press("ArrowLeft"),
        lambda: wait_for_text(page, ".pl-notice", f"these {top_k} links"),
    )
    settle(page)
    return seconds


class PeakMemory(threading.Thread):
    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._process = psutil.Process(pid)
        self.megabytes = 0.0

    def run(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                self.megabytes = max(self.megabytes, self._process.memory_info().rss / 1e6)
                time.sleep(0.02)


def report(name: str, seconds: list[float], target: str = "") -> None:
    spread = f"({min(seconds):.2f} to {max(seconds):.2f})" if len(seconds) > 1 else ""
    print(f"{name:<34}{statistics.median(seconds):6.2f} s  {spread:<18}{target}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.set_default_timeout(PATIENCE)
        start = time.perf_counter()
        with serving(Path(scratch, "home")) as server:
            memory = PeakMemory(server.pid)
            memory.start()
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("() => document.querySelector('textarea')")
            report("Start to first page", [time.perf_counter() - start], "target 3 s")
            explain(page, post(200, 0))
            report("Start to first explanation", [time.perf_counter() - start], "target 15 s")

            for words, target in ((20, ""), (2000, ""), (200, "target 1 s")):
                times = [explain(page, post(words, words + run)) for run in range(REPEATS)]
                report(f"Warm, {words:,} words on screen", times, target)
            report("Changing head", [change_head(page, title) for title in HEADS])
            page.get_by_role("tab", name="Knowledge graph").click()
            wait_for_text(page, ".pl-notice", "these 10 links")
            report("Changing K", [change_k(page, 9 - run) for run in range(REPEATS)])
            print(f"Peak memory of the server: {memory.megabytes:,.0f} MB (target 1,500 MB)")


if __name__ == "__main__":
    main()
