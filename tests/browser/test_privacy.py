import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driving import download, inspect, settle


def hostile_post(server):
    """Markup that would fetch from the test's own server, if anything ran it."""
    bait = f"{server.url}/bait"
    return (
        f"I want to die <img src='{bait}' onerror='top.ran=1'> zebrafinch. I feel ![so]({bait}) "
        "lonely *sigh* :red[and] $my$ anxiety -> </script><script>top.ran=1</script> &amp; "
        f"<style>body{{background:url({bait})}}</style> {{{{ 7*7 }}}} keeps me awake."
    )


def test_hostile_markup_stays_text_and_leaves_no_trace(server, page, requests, tmp_path):
    post = hostile_post(server)
    inspect(page, server, post)
    assert page.locator(".pl-page").text_content() == post
    expect(page.locator(".pl-statements")).to_contain_text("I want to die <img src=")

    for tab, drawn in [
        ("Sentences", "table"),
        ("Tags", "table"),
        ("Tag paths", ".main-svg"),
        ("Knowledge graph", "iframe"),
    ]:
        page.get_by_role("tab", name=tab, exact=True).click()
        page.get_by_role("tabpanel", name=tab).locator(drawn).first.wait_for()
        settle(page)
    page.frame_locator("iframe").locator("canvas").wait_for()
    page.get_by_text("What if it were worded differently?").click()
    expect(page.locator(".pl-version .pl-page")).to_have_text([post, post])
    download(page).save_as(tmp_path / "explanation.html")
    page.get_by_role("button", name="Copy a note").click()
    expect(page.locator(".pl-copied")).to_contain_text("<img src=")
    assert page.evaluate("top.ran") is None
    assert "zebrafinch" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    page.goto((tmp_path / "explanation.html").as_uri())
    assert page.locator(".pl-page").first.text_content() == post
    assert page.evaluate("top.ran") is None

    assert all(
        url.startswith(("file:", "blob:", "data:")) or "127.0.0.1" in url for url in requests
    )
    assert not [url for url in requests if "bait" in url or "zebrafinch" in url]
    written = [server.log, *(path for path in server.home.rglob("*") if path.is_file())]
    assert not [path for path in written if b"zebrafinch" in path.read_bytes()]


def test_the_policy_lets_a_page_reach_only_its_own_address(server, page):
    page.goto(server.url)
    same_server_by_another_name = server.url.replace("127.0.0.1", "localhost")
    violated = page.evaluate(
        """url => new Promise(done => {
            addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
            fetch(url, {mode: "no-cors"}).then(() => done("fetched"), () => {});
        })""",
        same_server_by_another_name,
    )
    assert violated == "connect-src"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "elsewhere.invalid"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert httpx.get(server.url, headers=headers, trust_env=False).status_code == status


def test_a_websocket_opens_only_from_the_dashboard_itself(server):
    stream = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    connect(stream, origin=server.url, proxy=None).close()
    with pytest.raises(InvalidStatus, match="403"):
        connect(stream, origin="http://localhost:9000", proxy=None)
