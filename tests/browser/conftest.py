"""Fixtures for tests in a real browser.

`server` is one `postlens serve` for the whole run, with `.url`, `.home` and `.log`.
`start_server(home, *arguments)` starts another, for a test that changes the bundle or logs in.
`page` is a fresh tab, and `new_page(**context_options)` makes more. Each test fails if a
request leaves loopback; `requests` lists them all. Helpers are in tests/browser/driving.py.
"""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import PATIENCE, find_chromium, serving

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: an open Playwright holds the thread's event loop."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def start_server():
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(serving(*args, **kwargs))


@pytest.fixture
def requests():
    urls = []
    yield urls
    sent = [urlsplit(url) for url in urls if url.startswith(("http", "ws"))]
    assert {url.hostname for url in sent} <= {"127.0.0.1", "localhost"}


@pytest.fixture
def new_page(browser, requests):
    with ExitStack() as stack:

        def make(**options):
            options = {
                "viewport": {"width": 1366, "height": 900},
                "reduced_motion": "reduce",
            } | options
            context = stack.enter_context(browser.new_context(**options))
            context.set_default_timeout(PATIENCE)
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            page.on("websocket", lambda socket: requests.append(socket.url))
            return page

        yield make


@pytest.fixture
def page(new_page):
    return new_page()
