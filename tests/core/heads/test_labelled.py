import pytest

from postlens.core.errors import PostlensError
from postlens.core.heads import labelled
from postlens.core.heads.folds import assign_folds
from postlens.core.review.export import SELECTED_SAMPLE
from tests.core.heads.invented import LEVELS, labelled_rows, write_rows

ROWS = labelled_rows()


@pytest.fixture
def read(tmp_path):
    def read(*files, positive=("sleep",), text=("text",), **columns):
        paths = [write_rows(tmp_path / f"{n}.csv", rows) for n, rows in enumerate(files)]
        tables = labelled.load_tables(paths)
        meanings = labelled.yes_or_no(list(labelled.value_counts(tables, "label")), positive)
        chosen = labelled.LabelledColumns(text, "label", **columns)
        return labelled.read_labelled(tables, chosen, meanings)

    return read


def test_several_untidy_files_give_the_posts_of_one_clean_file(read):
    untidy = [
        {"Label ": row["label"].upper() + " ", "TEXT": row["text"], "Team": row["team"].lower()}
        for row in reversed(ROWS[:20])
    ]
    assert read(ROWS[20:], untidy, group="team").posts == read(ROWS, group="team").posts


def test_every_row_is_accounted_for(read):
    extra = [
        ROWS[0] | {"text": ROWS[0]["text"].upper().replace(",", " ")},
        ROWS[1] | {"label": "Garden"},
        ROWS[2] | {"label": ""},
        ROWS[3] | {"text": "[deleted]"},
    ]
    posts = read(ROWS + extra)
    assert posts.left_out == {
        "repeated": 1,
        "repeated with different labels": 2,
        "with no label": 1,
        "empty, too short or not in English": 1,
    }
    assert posts.account.startswith("Of 148 rows, 143 were used.")


def test_a_spreadsheets_one_point_zero_is_the_label_one():
    assert labelled.yes_or_no(["1.0", "0.0", "10"], ["1"]) == {"1.0": 1, "0.0": 0, "10": 0}


def test_an_unknown_label_names_the_real_ones_but_never_a_post():
    with pytest.raises(PostlensError, match=r"holds: Yes, …\.$"):
        labelled.yes_or_no(["Yes", ROWS[0]["text"]], ["yes", "maybe"])


def test_labels_are_matched_to_levels_by_name():
    assert labelled.as_levels(["Severe ", "mild"], LEVELS) == {"Severe ": 3, "mild": 1}
    with pytest.raises(PostlensError, match="not this head's levels: awful"):
        labelled.as_levels(["awful"], LEVELS)


@pytest.mark.parametrize("rows", [ROWS[:72], ROWS[60:84], ROWS[60:84] * 10])
def test_one_class_and_tiny_files_are_refused_even_if_padded_with_copies(read, rows):
    with pytest.raises(PostlensError, match="at least 20 of each"):
        read(rows).require_both_labels(1)


@pytest.mark.parametrize("columns", [{"group": "text"}, {"group": "author", "author": "Author"}])
def test_neither_posts_nor_authors_can_be_saved_as_groups(read, columns):
    with pytest.raises(PostlensError, match="cannot also be"):
        read(ROWS[50:90], **columns)


def test_too_many_rows_are_refused(read, monkeypatch):
    monkeypatch.setattr(labelled, "MOST_ROWS", 200)
    with pytest.raises(PostlensError, match="over 200 rows"):
        read(ROWS, ROWS)


def test_labels_from_the_queue_are_called_a_selected_sample(read):
    assert "selected sample" in read([row | {"sample": SELECTED_SAMPLE} for row in ROWS]).account


def test_no_author_is_in_two_folds(read):
    posts = read(ROWS, author="author")
    folds = assign_folds(posts, 1, 5)
    assert len({(post.author, fold) for post, fold in zip(posts.posts, folds, strict=True)}) == 24
    assert set(folds) == set(range(5))


@pytest.mark.parametrize("author", ["team", "label"])
def test_too_few_authors_are_refused(read, author):
    with pytest.raises(PostlensError, match="Too few authors"):
        assign_folds(read(ROWS, author=author), 1, 5)


def test_deleted_accounts_are_not_one_author(read):
    posts = read([row | {"author": "[deleted]"} for row in ROWS], author="author")
    assert set(assign_folds(posts, 1, 5)) == set(range(5))
