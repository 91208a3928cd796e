"""Start a private Ray on this machine, or join a cluster. Usage statistics are off in both."""

import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from unittest.mock import patch

from postlens.core.errors import PostlensError

OBJECT_STORE_BYTES = 256 << 20  # only scores pass through it
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@contextmanager
def ray_session(address: str | None = None, cpus: int | None = None) -> Iterator[None]:
    """Enter this before anything imports Ray, which reads its settings once."""
    if find_spec("ray") is None:
        raise PostlensError("Ray is not installed. Install Postlens with its `cluster` extra.")
    host = _reachable_host(address) if address else "localhost"
    settings = {"RAY_USAGE_STATS_ENABLED": "0"}
    if host in _LOOPBACK:
        # Despite its name, this keeps Ray to loopback on Linux too.
        settings["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    if not address:
        # Whoever reaches Ray's ports can run code, and other users of this machine can reach them.
        settings["RAY_AUTH_MODE"] = "token"
        settings["RAY_AUTH_TOKEN"] = os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex(32)
    with patch.dict(os.environ, settings):
        import ray

        try:
            _join(address) if address else _start(cpus)
            yield
        finally:
            ray.shutdown()


def _reachable_host(address: str) -> str:
    """Ray itself takes minutes to give up on a wrong address."""
    host, _, port = address.rpartition(":")
    host = host.strip("[]")
    if not host or "/" in host or not port.isdecimal() or int(port) > 65535:
        raise PostlensError("Give the Ray cluster's address as HOST:PORT, such as head:6379.")
    try:
        socket.create_connection((host, int(port)), timeout=10).close()
    except OSError:
        raise PostlensError(
            f"Nothing answers at {address}. Check the address, and that Ray is running there."
        ) from None
    return host


def _start(cpus: int | None) -> None:
    import ray
    from ray._private import node, ray_constants

    if ray_constants.ENABLE_RAY_CLUSTER:
        raise PostlensError(
            "Ray was imported first and would listen on every interface. "
            "Enter `ray_session` before importing it."
        )
    # Even with the dashboard and usage statistics off, Ray's API server asks the cloud
    # metadata addresses who the provider is. No setting stops that, and scoring does not need it.
    with patch.object(node.Node, "start_api_server"):
        ray.init(
            address="local",
            num_cpus=cpus,
            resources={"TPU": 0},  # or Ray would look TPUs up at the metadata address
            object_store_memory=OBJECT_STORE_BYTES,
            include_dashboard=False,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )


def _join(address: str) -> None:
    import ray

    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, ray.exceptions.RayError) as error:
        raise PostlensError(
            f"Could not join the Ray cluster at {address} ({type(error).__name__}). "
            "Check the address and the token, and run this on one of the cluster's machines."
        ) from None
