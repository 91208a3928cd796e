"""The model that all tabs share: `get_analyzer()`, or `get_bundle()` where nothing is scored.

Both follow the active bundle when a lead changes it. Nothing here ever holds a post.
"""

import threading
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from postlens.core.heads.versions import active_bundle
from postlens.models.bundle import Bundle

if TYPE_CHECKING:
    from postlens.core import Analyzer

_lock = threading.Lock()
_pinned: Path | None = None


def pin_bundle(folder: Path | None) -> None:
    """Serve this bundle, whichever is active."""
    global _pinned
    _pinned = folder


def pinned_bundle() -> Path | None:
    """The folder given to `postlens serve --bundle`, if any."""
    return _pinned


def get_bundle() -> Bundle:
    """The bundle in use, without waiting for the encoder."""
    return _bundle(*_in_use())


def get_analyzer() -> "Analyzer":
    loading = start_loading()
    if not loading.done():
        with st.spinner("Loading the model. This happens once."):
            loading.exception()
    if loading.exception():
        _loading.cache_clear()  # so that the next click tries again
    return loading.result()


def start_loading() -> "Future[Analyzer]":
    with _lock:
        return _loading(*_in_use())


def _in_use() -> tuple[Path, int]:
    """A folder and when it changed, since a bundle can be saved over another."""
    folder = _pinned or active_bundle()
    return folder, folder.stat().st_mtime_ns if folder.exists() else 0


@lru_cache(maxsize=1)
def _bundle(folder: Path, _changed: int) -> Bundle:
    return Bundle.load(folder)


@lru_cache(maxsize=1)
def _loading(folder: Path, _changed: int) -> "Future[Analyzer]":
    future: Future[Analyzer] = Future()

    def load() -> None:
        try:
            from postlens.core import Analyzer

            future.set_result(Analyzer.load(folder))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=load, name="load-analyzer").start()
    return future
