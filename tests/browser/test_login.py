import httpx
import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from postlens.dashboard.app import PAGES
from tests.browser.driving import download, free_port, paste, serving, settle

LEAD, REVIEWER, OUTSIDER = "lead@example.org", "reviewer@example.org", "outsider@example.org"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    home, port = tmp_path_factory.mktemp("team"), free_port()
    with pytest.MonkeyPatch.context() as patch, run_server_in_thread() as provider:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        issuer = f"http://localhost:{provider.server_port}"
        (home / "login.toml").write_text(
            f'url = "http://127.0.0.1:{port}"\n'
            f'server_metadata_url = "{issuer}/.well-known/openid-configuration"\n'
            'client_id = "postlens"\nclient_secret = "for this test"\n'
            f'leads = ["{LEAD.upper()}"]\nreviewers = ["{REVIEWER}"]\n'
        )
        with serving(home, port=port) as server:
            yield server


def log_in(page, team, email):
    # The mock provider's own form links to a stylesheet elsewhere, so fill it in without it.
    def follow_to_form(route):
        started = route.fetch(max_redirects=0)
        answer = httpx.post(started.headers["location"], data={"sub": email}, trust_env=False)
        route.fulfill(status=302, headers={"Location": answer.headers["Location"]})

    page.route("**/auth/login*", follow_to_form)
    page.goto(team.url)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("button", name="Log out").wait_for()
    return page


def test_a_stranger_sees_only_the_login_on_every_page(team, page):
    for name in [name for pages in PAGES.values() for name, *_ in pages]:
        page.goto(f"{team.url}/{name}")
        page.get_by_test_id("stMain").get_by_text("Log in").wait_for()
        settle(page)
        expect(page.locator("h1")).to_have_text(["Postlens"])
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)


def test_a_download_opens_only_for_the_team(team, new_page):
    lead = log_in(new_page(), team, LEAD)
    expect(lead.get_by_test_id("stSidebar")).to_contain_text(f"{LEAD} (lead)")
    outsider = log_in(new_page(), team, OUTSIDER)
    expect(outsider.get_by_test_id("stMain")).to_contain_text("not on the team's list")
    expect(outsider.get_by_role("textbox")).to_have_count(0)

    paste(lead, "I lie awake and then I panic.")
    address = download(lead).url
    assert "then I panic" in lead.request.get(address).text()
    assert outsider.request.get(address).status == 403
    assert new_page().request.get(address).status == 403
    assert outsider.request.put(f"{team.url}/_stcore/upload_file/a/b").text().startswith("Log in")


def test_taking_a_reviewer_off_the_list_acts_at_their_next_click(team, page):
    log_in(page, team, REVIEWER)
    expect(page.get_by_test_id("stSidebar")).to_contain_text(f"{REVIEWER} (reviewer)")

    settings = team.home / "login.toml"
    settings.write_text(settings.read_text().replace(f'"{REVIEWER}"', ""))
    page.get_by_role("button", name="Inspect", exact=True).click()
    expect(page.get_by_test_id("stMain")).to_contain_text("not on the team's list")
