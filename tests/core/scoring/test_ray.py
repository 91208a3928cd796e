"""One private Ray, started as `--ray` starts it, serves as the given cluster."""

import ipaddress
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from postlens.core.errors import PostlensError
from postlens.core.scoring.files import score_file
from postlens.core.scoring.ray_session import ray_session
from tests.core.scoring.runs import SCORE, wait_for_scores, write_posts

HOLD = """
from postlens.core.scoring.ray_session import ray_session
with ray_session(cpus=2):
    import ray, sys
    print(ray.get_runtime_context().gcs_address, flush=True)
    sys.stdin.read()
"""
# Loaded by every Python process of the cluster. It notes, and stops, any try to go outside.
GUARD = """
import os, socket, sys
def guard(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        with open(os.path.join(os.path.dirname(__file__), "outside"), "a") as log:
            print(host, file=log)
        raise OSError("outside")
sys.addaudithook(guard)
"""


@pytest.fixture(scope="module")
def cluster():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # socket paths must be short
        Path(folder, "sitecustomize.py").write_text(GUARD)
        env = os.environ | {
            "PYTHONPATH": folder,
            "RAY_TMPDIR": folder,
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
        }
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with psutil.Popen([sys.executable, "-c", HOLD], env=env, **pipes) as holder:
            address = holder.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            env["RAY_AUTH_MODE"] = "token"
            yield SimpleNamespace(address=address, env=env, holder=holder, folder=Path(folder))


def describe(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            yield process, " ".join(process.cmdline()), process.net_connections("inet")


def busy_worker(cluster, driver):
    """Workers rest between slices, so one look may find none at work."""
    while driver.poll() is None:
        for process in cluster.holder.children(True):
            with suppress(psutil.NoSuchProcess):
                if "(_Worker)).submit" in " ".join(process.cmdline()):
                    return process
    raise AssertionError("The run ended before a worker was seen at work.")


def is_loopback(host):
    return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback


def test_output_equals_one_process_though_a_worker_is_killed(cluster, tmp_path):
    shards, output = tmp_path / "shards", tmp_path / "ray.jsonl"
    shards.mkdir()
    for place, suffix in enumerate(["csv", "jsonl", "parquet"]):
        write_posts(shards / f"{place}.{suffix}", range(place * 300, place * 300 + 300))
    command = [*SCORE, shards, "-o", output, "--ray-address", cluster.address]
    with psutil.Popen(command, env=cluster.env) as driver:
        try:
            wait_for_scores(driver, output)
            busy = busy_worker(cluster, driver)
            busy.suspend()  # or the run could end while the processes are described
            found = list(describe([driver, cluster.holder, *cluster.holder.children(True)]))
            busy.kill()
            assert not output.exists()
            assert driver.wait(600) == 0
        finally:
            with suppress(psutil.NoSuchProcess):
                driver.kill()

    score_file(shards, tmp_path / "single.jsonl")
    ray_rows, single_rows = (
        [json.loads(line) for line in path.read_text().splitlines()]
        for path in (output, tmp_path / "single.jsonl")
    )
    assert len(ray_rows) == 900
    assert ray_rows == [pytest.approx(row, abs=1e-4) for row in single_rows]

    ends = [end for *_, links in found for link in links for end in (link.laddr, link.raddr) if end]
    assert ends and all(is_loopback(end.ip) for end in ends)
    assert not any("dashboard.py" in title for _, title, _ in found)
    assert not (cluster.folder / "outside").exists()
    left = [path for path in cluster.folder.rglob("*") if path.is_file()]
    assert left and not any(b"zucchini" in path.read_bytes() for path in left)


def test_a_workers_refusal_arrives_as_one_line(cluster, tmp_path):
    (tmp_path / "shards").mkdir()
    write_posts(tmp_path / "shards/a.csv", [1])
    (tmp_path / "shards/b.parquet").write_text("damaged")
    command = [*SCORE, "shards", "-o", "out.csv", "--ray-address", cluster.address]
    run = subprocess.run(command, env=cluster.env, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr == "postlens: b.parquet is damaged or is not Parquet. Export it again.\n"


def test_a_wrong_address_is_refused_at_once():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(PostlensError, match="Nothing answers"), ray_session(address):
            pass
        with pytest.raises(PostlensError, match="HOST:PORT"), ray_session(f"ray://{address}"):
            pass
