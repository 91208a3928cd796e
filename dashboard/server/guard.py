"""What every request passes through, before Streamlit sees it."""

import json
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from postlens.core.errors import PostlensError
from postlens.dashboard.server.login import read_login

POLICY = "; ".join(
    [
        "default-src 'self' data: blob:",
        "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob:",
        "style-src 'self' 'unsafe-inline'",
        "object-src 'none'",
        "base-uri 'self'",
        "form-action 'self'",
        "frame-ancestors 'self'",
    ]
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Streamlit answers these for anyone who has the address. Pages travel over the WebSocket,
# where the router checks the login.
_MEMBERS_ONLY = ("/media/", "/_stcore/upload_file", "/_stcore/metrics")


class Guard:
    """Refuses foreign hosts and origins, and strangers' downloads, and adds the policy."""

    def __init__(self, app: ASGIApp, hosts: list[str]) -> None:
        self._app = app
        self._hosts = {host.strip("[]") for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        private = scope["path"].startswith(_MEMBERS_ONLY)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS | ({"Cache-Control": "no-store"} if private else {}))
            await send(message)

        request = HTTPConnection(scope)
        answer: ASGIApp = self._app
        if not self._is_ours(request):
            answer = _refusal(scope, "Open Postlens at the address that it printed.")
        elif private and not _is_member(request):
            answer = _refusal(scope, "Log in to Postlens first.")
        return await answer(scope, receive, send_with_headers)

    def _is_ours(self, request: HTTPConnection) -> bool:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        try:
            known = urlsplit(f"//{host}").hostname in self._hosts
            return known and (origin is None or urlsplit(origin).netloc == host)
        except ValueError:
            return False


def _refusal(scope: Scope, reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(1008)


def _is_member(request: HTTPConnection) -> bool:
    try:
        login = read_login()
    except PostlensError:
        return False
    return login is None or login.role(_claims(request)) is not None


def _claims(request: HTTPConnection) -> dict[str, Any]:
    # Streamlit has no public way to read its login cookie. Imported here, a rename there
    # refuses a team's downloads and leaves everything else working.
    from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
    from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

    cookie = _get_signed_cookie_with_chunks(request.cookies, USER_COOKIE_NAME)
    return json.loads(cookie) if cookie else {}
