"""Check that the dashboard can be served privately, then serve it."""

import socket
import threading
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from streamlit.web.bootstrap import load_config_options

from postlens.core.encoding.download import encoder_folder
from postlens.core.errors import PostlensError
from postlens.dashboard import app, errors, resources
from postlens.dashboard.review.resuming import resume_scoring
from postlens.dashboard.server.guard import Guard
from postlens.dashboard.server.login import check_address, read_login

CONFIG_FILE = Path(__file__).parents[1] / "config.toml"

_HEAD_START = 2.5  # seconds


def launch(host: str, port: int, bundle: Path | None) -> None:
    check_address(host)
    login = read_login()
    listener = _listen(host, port)
    resources.pin_bundle(bundle)
    encoder = resources.get_bundle().encoder
    encoder_folder(encoder["name"], encoder["revision"])

    config: dict[str, Any] = streamlit_config() | {"server.address": host, "server.port": port}
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    config["server.allowedHosts"] += [login.hostname] if login else [host]
    load_config_options(config)
    errors.keep_messages_out_of_logs()
    dashboard = st.App(
        app.main,
        secrets=login.streamlit_secrets() if login else None,
        middleware=[Middleware(Guard, hosts=config["server.allowedHosts"])],
        on_script_error=errors.show_error,
    )
    # Streamlit's own runner also updates its agent skills and watches other config files.
    server = uvicorn.Config(
        dashboard,
        log_level="warning",
        ws_max_size=st.get_option("server.maxMessageSize") * 2**20,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    # Imports hold the interpreter, so a page that is opened at once gets to paint first.
    loader = threading.Timer(_HEAD_START, _start_background_work)
    loader.daemon = True
    loader.start()
    print(f"Postlens is at {login.url if login else url}  (Ctrl+C stops it)", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(server).run([listener])


def _start_background_work() -> None:
    resources.start_loading()
    resume_scoring()


def streamlit_config() -> dict[str, Any]:
    """The packaged settings, by dotted name."""
    return dict(_flatten(tomllib.loads(CONFIG_FILE.read_text("utf-8"))))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise PostlensError(
            f"Cannot listen on {host} port {port}: it is in use, or is not this machine's. "
            "Choose another with --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
