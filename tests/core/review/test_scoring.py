import threading
from dataclasses import replace

import pytest

from postlens.core import Analyzer, PostlensError
from postlens.core.review import audit
from postlens.core.review.background import BackgroundScorer
from postlens.core.review.posts import read_post
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.scoring import FAILED, Backlog, backlog
from postlens.core.review.summaries import threshold_moves
from tests.core.review.filling import act, import_rows, listed, stored_ids

ROWS = [{"id": f"p{n}", "text": f"I am stressed about bill number {n}."} for n in range(50)]


def with_threshold(bundle, name, threshold):
    changed = replace(bundle.heads[name], threshold=threshold)
    return replace(bundle, heads=bundle.heads | {name: changed})


def work(store, analyzer):
    scorer = BackgroundScorer(store, lambda: analyzer)
    scorer.wake()
    scorer.wait()
    return scorer


def all_scores(store):
    return {
        (post_id, name): head.score
        for post_id in stored_ids(store).values()
        for name, head in read_post(store, post_id).assessment.heads.items()
    }


class Faulty:
    """The real analyzer, but for the texts that `breaks_on` picks."""

    def __init__(self, analyzer, breaks_on):
        self.bundle, self._analyzer, self._breaks_on = analyzer.bundle, analyzer, breaks_on

    def assess(self, texts):
        if any(map(self._breaks_on, texts)):
            raise RuntimeError(texts[0])
        return self._analyzer.assess(texts)


def test_a_new_threshold_moves_the_posts_foretold_and_rescores_none(store, fill, bundle):
    fill(
        low={"stress": 0.3},
        edge={"stress": 0.5},
        both={"stress": 0.6, "burden": 0.7},
        stated={"stress": 0.6, "statement": "own"},
        high={"stress": 0.8},
        decided={"stress": 0.6},
    )
    act(store, "decided", "confirm")
    raised = threshold_moves(store, "stress", 0.5, 0.8)
    assert (raised.undecided, raised.lose_flag, raised.leave_queue) == (5, 3, 1)
    assert [post.source_id for post in raised.posts if not post.queued_anyway] == ["edge"]
    lowered = threshold_moves(store, "stress", 0.5, 0.3)
    assert (lowered.gain_flag, lowered.enter_queue, lowered.lose_flag) == (1, 1, 0)

    stricter = with_threshold(bundle, "stress", 0.8)
    follow_bundle(store, stricter)
    assert (listed(store), backlog(store).total) == (["stated", "high", "both"], 0)
    shown = read_post(store, stored_ids(store)["high"]).shown()
    assert (shown.threshold, shown.bundle_version) == (0.8, stricter.version)
    assert not read_post(store, stored_ids(store)["edge"]).assessment.heads["stress"].flagged


@pytest.fixture(scope="module")
def with_new_head(analyzer):
    stress = analyzer.bundle.heads["stress"]
    added = replace(stress, card=replace(stress.card, name="money"), threshold=0.0)
    return Analyzer(replace(analyzer.bundle, heads=analyzer.bundle.heads | {"money": added}))


def test_a_new_head_is_scored_on_stored_posts_and_old_scores_stay(
    store, analyzer, with_new_head, tmp_path
):
    import_rows(store, tmp_path, ROWS)
    work(store, analyzer)
    act(store, "p0", "confirm")
    before = all_scores(store)
    follow_bundle(store, with_new_head.bundle)
    assert backlog(store) == Backlog(unscored=0, outdated=50)
    work(store, with_new_head)
    added = {(post_id, "money"): before[post_id, "stress"] for post_id, _ in before}
    assert all_scores(store) == pytest.approx(before | added, abs=1e-6)
    assert len(listed(store, head="money")) == 49
    follow_bundle(store, analyzer.bundle)  # rolled back
    assert all_scores(store) == pytest.approx(before, abs=1e-6)


def test_a_post_that_breaks_the_analyzer_goes_to_a_person(store, analyzer, tmp_path):
    import_rows(store, tmp_path, ROWS[:3])
    assert work(store, Faulty(analyzer, lambda text: "number 1" in text)).failure is None
    assert listed(store, pile="cannot_assess") == ["p1"]
    assert read_post(store, stored_ids(store)["p1"]).assessment.reason == FAILED
    assert backlog(store).total == 0


def test_a_broken_analyzer_leaves_the_posts_waiting(store, analyzer, tmp_path):
    import_rows(store, tmp_path, ROWS[:3])
    failure = work(store, Faulty(analyzer, lambda text: True)).failure
    assert failure and "bill" not in failure
    assert backlog(store).unscored == 3
    assert (work(store, analyzer).failure, backlog(store).total) == (None, 0)


def test_a_model_that_cannot_load_is_reported(store):
    def load():
        raise PostlensError("The bundle is damaged.")

    scorer = BackgroundScorer(store, load)
    scorer.wake()
    scorer.wait()
    assert scorer.failure == "The bundle is damaged."


def test_scoring_holds_up_neither_decisions_nor_explanations(store, analyzer, tmp_path):
    import_rows(store, tmp_path, ROWS[:1])
    work(store, analyzer)
    import_rows(store, tmp_path, ROWS[1:3])
    is_scoring, may_finish = threading.Event(), threading.Event()

    def pause(text):
        is_scoring.set()
        return not may_finish.wait(60)

    scorer = BackgroundScorer(store, lambda: Faulty(analyzer, pause))
    scorer.wake()
    assert is_scoring.wait(60)
    assert act(store, "p0", "confirm").action == "confirm"
    assert analyzer.explain(ROWS[0]["text"], head="stress").words
    assert backlog(store).unscored == 2
    may_finish.set()
    scorer.wait()
    assert backlog(store).total == 0


def test_the_cause_of_a_false_alarm_is_traced_in_the_background(store, analyzer, tmp_path):
    text = "I feel so hopeless and anxious about the rent that I cannot sleep."
    flags_all = Analyzer(with_threshold(analyzer.bundle, "stress", 0.0))
    import_rows(store, tmp_path, [{"id": "a", "text": text}])
    work(store, flags_all)
    act(store, "a", "dismiss")
    assert audit.untraced_false_alarms(store) == 1
    work(store, flags_all)
    (alarm,) = audit.false_alarms(store)
    words = analyzer.explain(text, head=read_post(store, 1).head).words
    strongest = max(words, key=lambda word: word.effect)
    assert text[strongest.start : strongest.end].lower() in alarm.phrase
    assert audit.untraced_false_alarms(store) == 0
