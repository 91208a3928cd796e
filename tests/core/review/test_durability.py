"""Real processes, killed with SIGKILL at moments that they cannot see coming."""

import multiprocessing
import os
import random
import signal
import time
from contextlib import suppress

import sqlalchemy as sa

from postlens.core.review.batches import accounts, list_batches
from postlens.core.review.queue import tally
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.schema import contents, posts, scores
from postlens.core.review.scoring import backlog
from tests.core.review import workers
from tests.core.review.filling import exported

KILLS = 20

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(
    ["pytest", "psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"]
    + [f"postlens.core.review.{name}" for name in ("export", "importing", "queue", "scoring")]
)


def start(work, *arguments):
    ours, theirs = processes.Pipe()
    process = processes.Process(target=work, args=(dict(os.environ), theirs, *arguments))
    process.daemon = True
    process.start()
    theirs.close()
    return process, ours


def kill(process, within):
    time.sleep(random.uniform(0, within))
    process.kill()
    process.join()
    assert process.exitcode == -signal.SIGKILL  # it had work left


def drain(pipe):
    received = []
    with suppress(EOFError, ConnectionResetError):
        while True:
            received.append(pipe.recv())
    return received


def count(store, table):
    with store.reading() as db:
        return db.scalar(sa.select(sa.func.count()).select_from(table))


def logged(store):
    lines = [line for line in exported(store, "log") if line["action"] == "confirm"]
    assert all(line["note"] == "why" for line in lines)
    return [(line["line"], line["post"], line["reviewer"]) for line in lines]


def test_killing_an_import_doubles_and_loses_no_post(store, analyzer, tmp_path):
    rows, path = 5000, tmp_path / "posts.csv"
    path.write_text("id,text\n" + "".join(f"{n},this is post {n}\n" for n in range(rows)))
    follow_bundle(store, analyzer.bundle)
    (assessment,) = analyzer.assess(["I cannot sleep and I feel hopeless."])

    for _ in range(KILLS // 2):  # while it stores rows
        before = count(store, posts)
        process, _pipe = start(workers.import_and_score, path, assessment)
        while count(store, posts) == before < rows and process.is_alive():
            time.sleep(0.005)
        kill(process, within=0.02)
        assert count(store, posts) == count(store, contents) == list_batches(store)[-1].rows_read
    for _ in range(KILLS // 2):  # while it scores them
        unfinished = list_batches(store)[-1].warning
        process, pipe = start(workers.import_and_score, unfinished and path, assessment)
        assert (pipe.recv(), pipe.recv()) == ("started", "scored")
        kill(process, within=0.03)
        assert count(store, scores) == (rows - backlog(store).unscored) * len(assessment.heads)

    process, pipe = start(workers.import_and_score, None, assessment)
    drain(pipe)
    told = "5,000 read = 5,000 scored + 0 duplicate + 0 cannot assess + 0 rejected"
    assert str(accounts(store, [1])[0]) == told
    assert count(store, posts) == rows


def test_killing_a_reviewer_loses_no_acknowledged_decision(store, fill):
    fill(**{f"p{n}": {"stress": 0.9} for n in range(600)})
    acknowledged = []
    for _ in range(KILLS):
        process, pipe = start(workers.review, "ann")
        pipe.send("go")
        acknowledged.append(pipe.recv())
        kill(process, within=0.02)
        acknowledged += drain(pipe)
    kept = logged(store)
    assert set(acknowledged) <= set(kept)
    assert len({post for _, post, _ in kept}) == len(kept) == tally(store).decided


def test_four_reviewers_at_once_decide_each_post_once(store, fill):
    fill(**{f"p{n}": {"stress": 0.9} for n in range(80)})
    pipes = [start(workers.review, name)[1] for name in ("ann", "bo", "cy", "di")]
    for pipe in pipes:
        pipe.send("go")
    acknowledged = [decision for pipe in pipes for decision in drain(pipe)]
    assert sorted(acknowledged) == logged(store)
    assert sorted(post for _, post, _ in acknowledged) == list(range(1, 81))
    assert len({reviewer for _, _, reviewer in acknowledged}) > 1
