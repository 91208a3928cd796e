import time

import pytest

from postlens.core.errors import PostlensError
from postlens.dashboard.server import login
from postlens.dashboard.server.login import check_address, parse_login, read_login

SETTINGS = """
url = "https://Postlens.example.org/"
server_metadata_url = "https://login.example.org/.well-known/openid-configuration"
client_id = "postlens"
client_secret = "a secret"
leads = ["Lead@example.org"]
reviewers = ["reviewer@example.org", "lead@example.org"]
"""


@pytest.fixture(autouse=True)
def fresh_start():
    login._login_file_at_start.cache_clear()
    yield
    login._login_file_at_start.cache_clear()


@pytest.fixture
def settings(home):
    home.mkdir()
    (home / "login.toml").write_text(SETTINGS)
    return home / "login.toml"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "localhost.example.org"])
def test_only_loopback_is_served_without_login(host):
    for loopback in ("127.0.0.1", "::1", "localhost"):
        check_address(loopback)
    with pytest.raises(PostlensError, match="Set up login"):
        check_address(host)


def test_login_opens_other_addresses_and_removing_it_locks_them(settings):
    check_address("0.0.0.0")
    settings.unlink()
    with pytest.raises(PostlensError, match="Cannot read"):
        read_login()


@pytest.mark.parametrize(
    ("claims", "role"),
    [
        ({"email": "LEAD@example.org"}, "lead"),
        ({"email": "reviewer@example.org", "email_verified": True}, "reviewer"),
        ({"email": "lead@example.org", "email_verified": False}, None),
        ({"email": "lead@example.org", "email_verified": "false"}, None),
        ({"email": "lead@example.org", "iat": 0}, None),
        ({"email": "other@example.org"}, None),
        ({"name": "lead@example.org"}, None),
    ],
)
def test_a_role_needs_a_recent_login_with_a_listed_address(settings, claims, role):
    assert parse_login(settings).role({"iat": time.time()} | claims) == role


def test_the_callback_is_under_the_public_address(settings):
    auth = parse_login(settings).streamlit_secrets()["auth"]
    assert auth["redirect_uri"] == "https://postlens.example.org/oauth2callback"


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("https://Postlens", "http://Postlens", "url is not encrypted"),
        ('example.org/"', 'example.org/postlens"', "has a path"),
        ('["Lead@example.org"]', "[]", "has no leads"),
        ('["Lead@example.org"]', '"Lead@example.org"', "wrong form"),
        ('["Lead@example.org"]', '["none"]', "email addresses"),
        ("reviewers", "reviewer", "unknown key"),
    ],
)
def test_a_mistake_in_the_settings_is_named(settings, right, wrong, cause):
    settings.write_text(SETTINGS.replace(right, wrong))
    with pytest.raises(PostlensError, match=cause):
        parse_login(settings)
