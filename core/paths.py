"""Where Postlens keeps things on the user's machine."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """The review database, settings and own heads. Only the user can read it."""
    folder = Path(os.environ.get("POSTLENS_HOME") or platformdirs.user_data_path("postlens"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def cache_folder() -> Path:
    """What can be fetched or computed again: encoders, encodings and checkpoints."""
    return Path(os.environ.get("POSTLENS_CACHE") or platformdirs.user_cache_path("postlens"))


def data_folder() -> Path:
    """The public data sets."""
    return Path(os.environ.get("POSTLENS_DATA") or cache_folder() / "data")
