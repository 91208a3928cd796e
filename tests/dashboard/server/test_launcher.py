import socket
import subprocess
from pathlib import Path

from streamlit import config

from postlens.dashboard.server.launcher import CONFIG_FILE, streamlit_config
from tests.browser.driving import POSTLENS, free_port


def refusal(*arguments):
    done = subprocess.run(
        [POSTLENS, "serve", *arguments], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_streamlit_knows_every_setting():
    assert set(streamlit_config()) <= set(config.get_config_options())


def test_the_checkout_and_the_package_share_their_settings():
    checkout = Path(__file__).parents[3] / ".streamlit" / "config.toml"
    assert checkout.read_bytes() == CONFIG_FILE.read_bytes()


def test_serving_beyond_loopback_is_refused_without_login():
    assert "Set up login" in refusal("--host", "0.0.0.0")


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal("--port", str(taken.getsockname()[1]))


def test_a_folder_that_is_no_bundle_is_one_line(tmp_path):
    assert "not a bundle" in refusal("--port", str(free_port()), "--bundle", str(tmp_path))
