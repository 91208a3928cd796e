"""Starting the dashboard and driving it, for browser tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PATIENCE = 60_000  # milliseconds; the first wait includes loading the model
POSTLENS = str(Path(sys.executable).parent / "postlens")


@dataclass(frozen=True)
class Server:
    url: str
    home: Path
    log: Path
    pid: int


def find_chromium():
    def on_path():
        return shutil.which("chromium") or shutil.which("chromium-browser")

    if not on_path() and shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qqy", "chromium"], check=True, env=quiet)
    if not on_path():
        raise RuntimeError("Browser tests need Chromium on PATH: sudo apt-get install chromium")
    return on_path()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(home, *arguments, port=None):
    """Run `postlens serve` outside the checkout, with `home` as its home folder."""
    port = port or free_port()
    home.mkdir(parents=True, exist_ok=True)
    log = home.with_name(f"{home.name}-{port}.log")
    command = [POSTLENS, "serve", "--port", str(port), *map(str, arguments)]
    environment = os.environ | {"POSTLENS_HOME": str(home)}
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    try:
        while "Postlens is at" not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        yield Server(f"http://127.0.0.1:{port}", home, log, process.pid)
    finally:
        process.kill()
        process.wait()


def settle(page):
    """Wait until Streamlit has finished drawing."""
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()
    page.locator("[data-stale=true], .stSkeleton").first.wait_for(state="detached")


def serious_accessibility_faults(page):
    """What axe finds in the main area, as (rule, element) pairs."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, context='[data-testid="stMain"]').response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:200]) for fault in serious for node in fault["nodes"]]


def paste(page, text):
    page.get_by_label("Post or transcript").fill(text)
    page.get_by_role("button", name="Inspect", exact=True).click()


def inspect(page, server, text):
    """Open the Inspect page, and wait for the results for `text`."""
    page.goto(server.url)
    paste(page, text)
    page.get_by_role("button", name="Download").wait_for()
    settle(page)


def choose(page, box, option):
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("combobox", name=box).fill(option)  # reopens a list that scrolling closed
    page.get_by_role("option", name=option, exact=True).click()


def shown_scores(page):
    rows = page.locator("[data-head]").all()
    return {row.get_attribute("data-head"): row.locator("b").inner_text() for row in rows}


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    return started.value
