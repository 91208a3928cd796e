import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from urllib3.util import Retry

from postlens.core.errors import PostlensError
from postlens.core.experiments.paper_graph.wikipedia import fetch_articles

REDIRECTS = {"Sleeplessness": "Insomnia"}


def answer(query):
    """As MediaWiki does: every page each time, but only 20 extracts."""
    names, start = query["titles"].split("|"), int(query.get("excontinue", 0))
    titles = list(dict.fromkeys(REDIRECTS.get(n.capitalize(), n.capitalize()) for n in names))
    pages = [{"title": title} for title in titles]
    for page in pages[start : start + 20]:
        page |= (
            {"missing": True} if page["title"] == "Zzz" else {"extract": f"On\n{page['title']}."}
        )
        page |= {"pageprops": {"disambiguation": ""}} if page["title"] == "Mood" else {}
    found = {
        "normalized": [{"from": name, "to": name.capitalize()} for name in names],
        "redirects": [{"from": old, "to": new} for old, new in REDIRECTS.items()],
        "pages": pages,
    }
    more = {"continue": {"excontinue": start + 20, "continue": "||"}}
    return {"query": found} | (more if start + 20 < len(pages) else {})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.queries.append(query)
        status, body = self.server.faults.pop() if self.server.faults else (200, answer(query))
        self.send_response(status)
        self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def wiki(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.queries, server.faults, server.waits = [], [], []
        server.api = f"http://127.0.0.1:{server.server_port}/w/api.php"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(
            Retry, "sleep", lambda retry, reply: server.waits.append(retry.get_retry_after(reply))
        )
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_many_names_come_in_pages(wiki):
    names = [f"name {number}" for number in range(60)]
    assert list(fetch_articles(names, wiki.api)) == names
    assert [query.get("excontinue") for query in wiki.queries] == [None, "20", "40", None]


def test_redirects_are_followed_and_missing_or_ambiguous_pages_left_out(wiki):
    found = fetch_articles(["sleeplessness", "zzz", "mood", "a|b"], wiki.api)
    assert found == {"sleeplessness": ("Insomnia", "On Insomnia.")}


def test_a_rate_limit_is_waited_out(wiki):
    wiki.faults = [(429, {})] * 2
    assert list(fetch_articles(["grief"], wiki.api)) == ["grief"]
    assert wiki.waits == [7, 7]


@pytest.mark.parametrize("fault", [(429, {}), (500, {}), (200, {"error": {"code": "toomany"}})])
def test_a_lasting_failure_is_an_error_that_holds_no_name(fault, wiki):
    wiki.faults = [fault] * 10
    with pytest.raises(PostlensError, match="Wikipedia") as raised:
        fetch_articles(["grief"], wiki.api)
    assert "grief" not in str(raised.value)
