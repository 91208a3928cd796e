"""What the processes in test_durability.py do. They import no torch, so they start at once."""

import os
from types import SimpleNamespace

from postlens.core.review.decisions import decide
from postlens.core.review.posts import read_post
from postlens.core.review.queue import Seat, View, take_next
from postlens.core.review.scoring import score_next
from postlens.core.review.store import open_store
from tests.core.review.filling import import_file


def import_and_score(environment, pipe, path, assessment):
    """The analyzer replays one real assessment."""
    os.environ.update(environment)
    store = open_store()
    analyzer = SimpleNamespace(
        bundle=SimpleNamespace(version=assessment.bundle_version),
        assess=lambda texts: [assessment] * len(texts),
    )
    pipe.send("started")
    if path:
        import_file(store, path)
    while score_next(store, analyzer):
        pipe.send("scored")


def review(environment, pipe, reviewer):
    """Acknowledges each decision, once `decide` has returned."""
    os.environ.update(environment)
    store = open_store()
    pipe.recv()
    while post_id := take_next(store, View(), Seat(reviewer, reviewer)):
        decision = decide(store, read_post(store, post_id).shown(), reviewer, "confirm", "why")
        pipe.send((decision.id, post_id, reviewer))
