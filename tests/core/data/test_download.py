import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from postlens.core.cli.app import app
from postlens.core.data import download
from postlens.core.errors import PostlensError

FILES = {"one/a b.csv": b"text\nfirst\n" * 20_000, "two/c.csv": b"text\nsecond\n"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:].replace("%20", " ")
        self.server.asked.append(name)
        fault, content = self.server.faults.get(name), FILES[name]
        if fault == "drop":
            return
        self.send_response(404 if fault == "gone" else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write({"cut": content[:100], "changed": content.upper()}.get(fault, content))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults = [], {}
        lines = ["file\turl\tsha256"] + [
            f"{name}\thttp://127.0.0.1:{server.server_port}/{name}\t{hashlib.sha256(body).hexdigest()}"
            for name, body in FILES.items()
        ]
        (tmp_path / "sources.tsv").write_text("\n".join(lines))
        monkeypatch.setattr(download, "SOURCES", tmp_path / "sources.tsv")
        monkeypatch.setenv("POSTLENS_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(app, ["data", "download", *arguments], catch_exceptions=False)


def held(tmp_path):
    folder = tmp_path / "data"
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_each_file_is_fetched_once(server, tmp_path):
    assert "100%" in run("two").stderr
    assert "1 were downloaded now" in run().stdout
    assert held(tmp_path) == FILES and sorted(server.asked) == list(FILES)


@pytest.mark.parametrize(
    ("fault", "cause"), [("cut", "cut short"), ("changed", "wrong sha256"), ("gone", "HTTP 404")]
)
def test_a_bad_file_is_not_kept_and_stops_no_other(server, tmp_path, fault, cause):
    server.faults["one/a b.csv"] = fault
    with pytest.raises(PostlensError, match=cause):
        run()
    assert list(held(tmp_path)) == ["two/c.csv"]
    server.faults.clear()
    run()
    assert held(tmp_path) == FILES and server.asked.count("two/c.csv") == 1


def test_a_lost_connection_stops_at_once(server):
    server.faults["one/a b.csv"] = "drop"
    with pytest.raises(PostlensError, match="Check the connection"):
        run()
    assert server.asked == ["one/a b.csv"]


def test_the_users_own_copy_is_not_replaced(server, tmp_path):
    (tmp_path / "data/two").mkdir(parents=True)
    (tmp_path / "data/two/c.csv").write_bytes(b"mine")
    with pytest.raises(PostlensError, match="not the published file"):
        run()
    assert held(tmp_path) == FILES | {"two/c.csv": b"mine"}


def test_an_unknown_set(server):
    with pytest.raises(PostlensError, match="Choose from: one, two"):
        run("three")


def test_every_shipped_source_is_pinned():
    sources = download.read_sources()
    assert len({source.file for source in sources}) == len(sources) > 0
    for source in sources:
        assert re.fullmatch(r"https://\S+/[0-9a-f]{40}/\S+", source.url)
        assert re.fullmatch("[0-9a-f]{64}", source.sha256)
