"""A thread that scores what is waiting. It belongs to the process, not to a browser tab."""

import logging
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from postlens.core.errors import PostlensError
from postlens.core.review.causes import trace_next_false_alarm
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.scoring import score_next
from postlens.core.review.store import Store

if TYPE_CHECKING:
    from postlens.core import Analyzer

_log = logging.getLogger(__name__)


class BackgroundScorer:
    def __init__(self, store: Store, current_analyzer: Callable[[], "Analyzer"]) -> None:
        self.failure: str | None = None  # why it last stopped early; `wake` tries again
        self._store = store
        self._current_analyzer = current_analyzer
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._is_woken = False

    def wake(self) -> None:
        """Return at once, and work until nothing is left."""
        with self._lock:
            self._is_woken = True
            if self._thread is None:
                # A daemon, since whatever it has not saved is simply done again.
                self._thread = threading.Thread(target=self._run, name="score-posts", daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        while self._take_wake_up():
            try:
                self._work()
            except PostlensError as error:
                self.failure = str(error)
            except Exception as error:
                self.failure = "Scoring failed. If it fails again, report the server's log."
                _log.error("Scoring stopped: %s", type(error).__name__, exc_info=True)

    def _take_wake_up(self) -> bool:
        with self._lock:
            was_woken, self._is_woken = self._is_woken, False
            if not was_woken:
                self._thread = None
            return was_woken

    def _work(self) -> None:
        store, version, is_busy = self._store, None, True
        while is_busy:
            analyzer = self._current_analyzer()  # a lead may change the bundle at any time
            if analyzer.bundle.version != version:
                version = follow_bundle(store, analyzer.bundle).version
            is_busy = bool(score_next(store, analyzer)) or trace_next_false_alarm(store, analyzer)
            self.failure = None
        store.scrub()  # in case a purge was cut short
