"""The team's login settings: the OpenID Connect provider, and who may come in."""

import ipaddress
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder
from postlens.core.service import read_settings

LOGIN_FILE = "login.toml"
LOGIN_HOURS = 12  # Streamlit's cookie alone would last 30 days

Role = Literal["reviewer", "lead"]

_PROVIDER_KEYS = ("server_metadata_url", "client_id", "client_secret")


@dataclass(frozen=True)
class Login:
    url: str  # as users type it
    provider: dict[str, str] = field(repr=False)
    roles: dict[str, Role]  # by lower-case email address

    @property
    def hostname(self) -> str:
        return urlsplit(self.url).hostname or ""

    def role(self, claims: Mapping[str, Any]) -> Role | None:
        """The role that an identity token's claims earn, if any."""
        # Some providers send the flag as text, and some leave it out.
        if str(claims.get("email_verified", True)).lower() != "true" or has_expired(claims):
            return None
        return self.roles.get(str(claims.get("email")).lower())

    def streamlit_secrets(self) -> dict[str, Any]:
        """The cookie secret is new at each start, so there is none to store or to leak."""
        cookie = {"cookie_secret": secrets.token_urlsafe(48)}
        return {"auth": self.provider | cookie | {"redirect_uri": f"{self.url}/oauth2callback"}}


def has_expired(claims: Mapping[str, Any]) -> bool:
    return time.time() - float(claims.get("iat", 0)) > LOGIN_HOURS * 3600


def read_login() -> Login | None:
    """None without login. It is read afresh, so taking someone off the list acts at once."""
    path = _login_file_at_start()
    return parse_login(path) if path else None


def parse_login(path: Path) -> Login:
    kinds = dict.fromkeys(("url", *_PROVIDER_KEYS), str) | {"leads": list, "reviewers": list}
    settings = read_settings(path, kinds)
    settings.setdefault("reviewers", [])
    for key in ("url", *_PROVIDER_KEYS, "leads"):
        if not settings.get(key):
            raise PostlensError(f"{path} has no {key}. Add it, as in docs/deployment.md.")
    for key in ("url", "server_metadata_url"):
        address = urlsplit(settings[key])
        local = address.scheme == "http" and is_loopback(address.hostname or "")
        if not (local or (address.scheme == "https" and address.hostname)):
            raise PostlensError(f"In {path}, {key} is not encrypted. Give an https:// address.")
    url = settings["url"].rstrip("/").lower()
    if urlsplit(url).path:
        raise PostlensError(f"In {path}, url has a path. Give Postlens a host name of its own.")
    roles: dict[str, Role] = {email.strip().lower(): "reviewer" for email in settings["reviewers"]}
    roles |= {email.strip().lower(): "lead" for email in settings["leads"]}
    if not all("@" in email for email in roles):
        raise PostlensError(f"In {path}, leads and reviewers must be email addresses. Fix them.")
    return Login(url, {key: settings[key] for key in _PROVIDER_KEYS}, roles)


def check_address(host: str) -> None:
    if not is_loopback(host) and read_login() is None:
        raise PostlensError(
            f"Serving on {host or 'every address'} would open posts to the network. "
            f"Set up login in {home_folder() / LOGIN_FILE} first, as in docs/deployment.md."
        )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def _login_file_at_start() -> Path | None:
    """Remembered, so that removing the file locks a running server instead of opening it."""
    path = home_folder() / LOGIN_FILE
    return path if path.exists() else None
