from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from postlens.core import PostlensError
from postlens.core.records import MOST_CHARACTERS
from postlens.core.review import importing
from postlens.core.review.authors import Pseudonyms
from postlens.core.review.batches import accounts, list_batches
from postlens.core.review.posts import read_post
from postlens.core.review.queue import tally
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.scoring import score_next
from tests.core.review.filling import act, exported, import_file, import_rows, listed, stored_ids

FILES = Path(__file__).parents[2] / "cases" / "files"
TABLES = sorted(path for path in FILES.iterdir() if path.suffix != ".jsonl")
THREE_POSTS = {
    "007": "I can’t cope,\nnot even at the café",
    "1234567890123456789": "=1+1 is all I can manage today",
    "9": "NA",
}


def numbered(first, last):
    return [{"id": str(n), "text": f"this is post number {n}"} for n in range(first, last + 1)]


def account(store, batch_id):
    return accounts(store, [batch_id])[0]


def score_all(store, analyzer):
    follow_bundle(store, analyzer.bundle)
    while score_next(store, analyzer):
        pass


def by_source_id(store):
    return {name: read_post(store, post_id) for name, post_id in stored_ids(store).items()}


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.name)
def test_each_awkward_table_gives_the_same_posts_and_scores(store, analyzer, path):
    batch_id = import_file(store, path)
    score_all(store, analyzer)
    found = by_source_id(store)
    assert {name: post.text.replace("\r", "") for name, post in found.items()} == THREE_POSTS
    for post, clean in zip(found.values(), analyzer.assess(THREE_POSTS.values()), strict=True):
        scores = {name: head.score for name, head in post.assessment.heads.items()}
        assert scores == pytest.approx({n: head.score for n, head in clean.heads.items()}, abs=1e-4)
    told = "3 read = 2 scored + 0 duplicate + 1 cannot assess + 0 rejected"
    assert str(account(store, batch_id)) == told


def test_one_table_saved_four_ways_is_stored_once(store):
    counts = [account(store, import_file(store, path)).counts["duplicate"] for path in TABLES]
    assert counts == [0, 3, 3, 3]


def test_a_reddit_export(store, analyzer):
    import_file(store, FILES / "reddit_export.jsonl")
    score_all(store, analyzer)
    found = by_source_id(store)
    assert found["a1"].text == "this is goodbye, I want to die"
    fresh = analyzer.assess([found["a1"].text])[0]
    assert replace(found["a1"].assessment, heads={}) == replace(fresh, heads={})
    assert found["a2"].posted_at == datetime.fromtimestamp(1700000100, UTC)
    assert found["a4"].text == "Work & money, that is all I think about >_<"
    assert found["a1"].author == found["a4"].author != found["a2"].author
    assert found["a3"].author is None
    assert listed(store)[0] == "a1"
    assert listed(store, pile="cannot_assess") == ["a3"]


def test_overlapping_files_keep_their_decisions(store, fill):
    fill(**{str(n): {} for n in range(1, 101)})
    for n in range(46, 56):
        act(store, str(n), "confirm")
    second = fill(**{str(n): {} for n in range(51, 151)})
    assert (tally(store).stored, tally(store).decided) == (150, 10)
    assert len(exported(store, "decisions")) == 10
    assert account(store, second).counts["duplicate"] == 50
    assert len(listed(store, pile="all", batch=second)) == 100


def test_every_row_is_accounted_for_with_its_reason(store, analyzer, tmp_path):
    rows = [
        {"id": "a", "text": "The bus was late again this morning."},
        {"id": "a", "text": "The bus was late again this morning."},
        {"id": "a", "text": "I edited this post afterwards."},
        {"id": "b", "text": "ok"},
        {"id": "c", "text": "long " * (MOST_CHARACTERS // 4)},
        {"id": "d" * 600, "text": "The wrong column was taken for the id."},
    ]
    batch_id = import_rows(store, tmp_path, rows)
    assert account(store, batch_id).counts["waiting"] == 3
    score_all(store, analyzer)
    told = "6 read = 2 scored + 1 duplicate + 1 cannot assess + 2 rejected"
    assert str(account(store, batch_id)) == told
    outcomes = exported(store, "rows")
    assert [(row["id"], row["outcome"]) for row in outcomes] == [
        ("a", "scored"),
        ("a", "duplicate"),
        ("a", "scored"),
        ("b", "cannot assess"),
        ("c", "rejected"),
        ("row 6", "rejected"),
    ]
    assert outcomes[2]["reason"] == importing.REUSED_ID
    assert all(row["reason"] for row in outcomes[1:])


@pytest.mark.parametrize("shared", [{}, {"id": "1"}], ids=["no id", "one id"])
def test_two_authors_who_write_the_same_words_are_both_kept(store, tmp_path, shared):
    rows = [shared | {"author": name, "text": "I have had enough"} for name in ("kim", "lee")]
    import_rows(store, tmp_path, rows)
    import_rows(store, tmp_path, rows[::-1])
    assert tally(store).stored == 2


def test_importing_again_with_the_author_column_fills_it_in(store, tmp_path):
    import_rows(store, tmp_path, numbered(1, 1))
    import_rows(store, tmp_path, [numbered(1, 1)[0] | {"author": "kim", "date": "2026-03-01"}])
    post = by_source_id(store)["1"]
    assert (tally(store).stored, post.author) == (1, Pseudonyms(store).of("Kim"))
    assert post.posted_at == datetime(2026, 3, 1, tzinfo=UTC)


def test_characters_that_a_database_refuses_lose_no_post(store, tmp_path):
    import_rows(store, tmp_path, [{"id": "a", "text": "half an emoji \ud83d and a \x00 byte"}])
    assert by_source_id(store)["a"].text.startswith("half an emoji")


def test_an_import_that_was_cut_short_says_so_and_continues(store, tmp_path, monkeypatch):
    store_rows = importing._store_rows

    def fail_on_the_second_chunk(db, batch_id, rows):
        store_rows(db, batch_id, rows)
        if rows[0].number > 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(importing, "_store_rows", fail_on_the_second_chunk)
        import_rows(store, tmp_path, numbered(1, 450))
    assert "Only 200 of the 450 rows" in list_batches(store)[0].warning
    batch_id = import_rows(store, tmp_path, numbered(1, 450))
    assert [batch.warning for batch in list_batches(store)] == [None]
    assert account(store, batch_id).reasons == {("waiting", None): 450}


def test_a_file_with_no_rows_leaves_no_batch(store, tmp_path):
    (tmp_path / "empty.csv").write_text("id,text\n")
    with pytest.raises(PostlensError):
        import_file(store, tmp_path / "empty.csv")
    assert list_batches(store) == []


def test_another_key_is_refused_rather_than_splitting_an_author(store, tmp_path, home):
    rows = [{"id": "a", "author": "kim", "text": "three little words"}]
    import_rows(store, tmp_path, rows)
    assert (home / "author.key").stat().st_mode & 0o777 == 0o600
    (home / "author.key").unlink()
    with pytest.raises(PostlensError, match="Copy that file"):
        import_rows(store, tmp_path, rows)


def test_the_example_batch_fills_each_part_of_the_queue(store, analyzer):
    importing.import_example(store, "ann")
    score_all(store, analyzer)
    counts = tally(store)
    assert counts.stored == 24
    assert counts.statements and counts.cannot_assess and counts.not_flagged
    assert listed(store)[0] == "ex-08"  # a statement too short to score
