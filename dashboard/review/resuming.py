"""Taking up stored posts' scoring after a restart or a change of bundle, whichever page is open."""

import threading
from contextlib import suppress
from functools import lru_cache

from postlens.core.errors import PostlensError
from postlens.dashboard.resources import get_bundle


def resume_scoring() -> None:
    _resume_for(get_bundle().version)


@lru_cache(maxsize=1)
def _resume_for(_version: str) -> None:
    # In a thread, so that no page waits for the database or its libraries.
    threading.Thread(target=_wake_scorer, name="resume-scoring", daemon=True).start()


def _wake_scorer() -> None:
    from postlens.core.review.store import open_store, store_exists
    from postlens.dashboard.review.session import scorer_of
    from postlens.dashboard.uploads import upload_folder

    upload_folder()
    # The review pages say so if the store cannot be opened.
    with suppress(PostlensError):
        if store_exists():
            scorer_of(open_store()).wake()
