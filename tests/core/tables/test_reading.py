import csv
import gzip
import io
import json
import tracemalloc
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from postlens.core.errors import PostlensError
from postlens.core.records import MOST_CHARACTERS
from postlens.core.tables.columns import Columns, guess_columns
from postlens.core.tables.posts import read_posts
from postlens.core.tables.reading import open_table
from postlens.core.tables.writing import write_table

CASES = Path(__file__).parents[2] / "cases" / "files"
POSTS = [
    ("007", "I can’t cope,\nnot even at the café"),
    ("1234567890123456789", "=1+1 is all I can manage today"),
    ("9", "NA"),
]
OBJECTS = [{"id": post_id, "text": text} for post_id, text in POSTS]


def posts_of(path):
    table = open_table(path)
    return list(read_posts(table, guess_columns(table)))


def pairs(posts):
    return [(post.id, post.text) for post in posts]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="posts.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return posts_of(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "name",
    [
        "excel_semicolon_bom.csv",
        "excel_semicolon_cp1252.csv",
        "excel_unicode_text.txt",
        "title_row.csv",
    ],
)
def test_saved_forms_give_the_same_posts(name):
    posts = posts_of(CASES / name)
    assert pairs(posts) == POSTS
    assert [(post.number, post.problem) for post in posts] == [(1, None), (2, None), (3, None)]


def test_reddit_export():
    posts = posts_of(CASES / "reddit_export.jsonl")
    assert [(post.id, post.text, post.author) for post in posts] == [
        ("a1", "this is goodbye, I want to die", "user_1"),
        ("a2", "Rent went up again and I am stressed", "user_2"),
        ("a3", "", None),
        ("a4", "Work & money, that is all I think about >_<", "user_1"),
    ]
    assert posts[0].date == datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)
    assert all(post.date and not post.problem for post in posts)


def test_a_body_column_that_starts_with_removed_posts_is_still_read(read):
    posts = read("title,selftext\n" + "A long week,[removed]\n" * 1200 + "Last one,I feel low\n")
    assert posts[-1].text == "Last one\n\nI feel low"


def test_entities_are_left_alone_outside_reddit(read):
    assert read("text\nI typed &amp; on purpose\n")[0].text == "I typed &amp; on purpose"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_separators_and_encodings(read, separator, encoding):
    text = as_csv([(" ID ", "TEXT"), *POSTS], delimiter=separator)
    assert pairs(read(text.encode(encoding), "POSTS.CSV")) == POSTS


@pytest.mark.parametrize(
    "above",
    ["sep=,\n", "Posts\n\n", "My flagged posts,\n", "Author:,Night team\nDate:,2024-01-05\n,\n"],
)
def test_title_rows(read, above):
    assert pairs(read(above + as_csv([("id", "text"), *POSTS]))) == POSTS


@given(
    st.lists(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('",;\n\\ ')))
)
def test_any_text_survives_a_csv_file(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(as_csv([("id", "text"), *enumerate(texts)]).encode())
    assert [post.text for post in posts_of(path)] == [text.strip() for text in texts]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    text = "id,text\n" + f"1,{'plain words ' * 100}\n" * 500 + "2,café"
    assert read(text.encode(encoding))[-1].text == "café"


def test_one_cut_character_spoils_nothing_else(read):
    content = "id,text\n1,I can’t cope with it any more\n2,so sad ".encode() + b"\xf0\x9f\n"
    assert [post.text for post in read(content)] == [
        "I can’t cope with it any more",
        "so sad \ufffd",
    ]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (
            'id\ttext\n1\t"I give up\n2\tsecond\n3\tthe "third"\n',
            ['"I give up', "second", 'the "third"'],
        ),
        ('id,text\n1,"never closed\n2,second\n', ['"never closed', "second"]),
        ('id\ttext\n1\t"Fine" I said\n', ['"Fine" I said']),
        ('id,text\n1, "tired, so tired" \n', ["tired, so tired"]),
        ('id,text\n1,"she said \\"go\\", twice"\n', ['she said "go", twice']),
        (
            "text\nno sleep, no food\nawful, just awful\n",
            ["no sleep, no food", "awful, just awful"],
        ),
        ("id,text\r1,one\r2,two\0\r", ["one", "two"]),
        ("id,text\n1,one\nid,text\n2,two\n", ["one", "two"]),
    ],
)
def test_untidy_text_loses_no_row(read, content, texts):
    assert [(post.text, post.problem) for post in read(content)] == [(text, None) for text in texts]


@pytest.mark.parametrize(
    "content",
    [
        "I cannot sleep, not at all\nnothing helps, nothing at all\n",
        "I want to die\nmessage\nstill awake at four\n",
        "a1,want to die\na2,cannot sleep at all\n",
        "Nobody would miss this\t27\tx9\nWhat a lovely day out\t4\ty8\n",
    ],
)
def test_without_a_header_the_first_row_is_a_post(read, content):
    posts = read(content, "posts.txt")
    assert len(posts) == content.count("\n")
    assert posts[0].text in content.splitlines()[0] and len(posts[0].text.split()) >= 3


def test_broken_rows_are_reported_in_place_and_no_id_holds_their_words(read, tmp_path):
    long = "x" * (MOST_CHARACTERS + 1)
    posts = read(f"id,text\n1,sad, so sad\n2,first line\nand its second\n3,{long}\n4,fine\n")
    assert [post.id for post in posts] == ["1", "2", None, "3", "4"]
    causes = ["more cells", None, "too few cells", "200,000", None]
    for post, cause in zip(posts, causes, strict=True):
        assert cause in post.problem if cause else post.problem is None
    with pytest.raises(PostlensError, match="row 1: The row has more cells"):
        list(open_table(tmp_path / "posts.csv").rows())
    assert read("text,id\nsad,lonely,1\n")[0].id is None


@pytest.mark.parametrize(
    "document",
    [
        OBJECTS,
        {"message": "OK", "errors": [], "data": OBJECTS},
        {"data": {"posts": OBJECTS}},
        {"posts": OBJECTS[:1], "users": [{"name": "a"}] * 5, "comments": OBJECTS[1:]},
        {"id": [row[0] for row in POSTS], "text": [row[1] for row in POSTS]},
        {name: {str(at): row[name] for at, row in enumerate(OBJECTS)} for name in ("id", "text")},
        {"columns": ["id", "text"], "data": POSTS},
        {post_id: {"text": text} for post_id, text in POSTS},
        OBJECTS[0] | {"replies": OBJECTS[1:]},
    ],
)
def test_json_shapes(read, document):
    assert pairs(read(json.dumps(document, indent=1), "posts.json")) == POSTS


def test_a_reddit_thread_with_nested_replies(read):
    def listing(*things):
        return {"kind": "Listing", "data": {"children": [{"kind": "t", "data": d} for d in things]}}

    comment = {"id": "c", "body": "me too", "replies": listing({"id": "r", "body": "same here"})}
    thread = [listing({"id": "p", "title": "So tired", "selftext": "of it"}), listing(comment)]
    assert pairs(read(json.dumps(thread), "thread.json")) == [
        ("p", "So tired\n\nof it"),
        ("c", "me too"),
        ("r", "same here"),
    ]


@pytest.mark.parametrize("name", ["posts.jsonl", "posts.json"])
def test_json_lines(read, name):
    content = (
        '{"id": 1234567890123456789, "text": "a\u2028b", "user": {"name": "ann"}}\n\n'
        '{"id": 2, "text": "cut sho\n'
        '{"id": 3, "text": "half \\ud83d"}\n'
    )
    first, broken, last = read(content, name)
    assert (first.id, first.text, first.author) == ("1234567890123456789", "a\u2028b", "ann")
    assert "JSON" in broken.problem and last.text == "half \ufffd"


def test_comments_that_follow_all_the_posts_are_read(read):
    lines = ['{"title": "A title", "selftext": "A body"}'] * 300 + ['{"body": "A comment"}']
    assert read("\n".join(lines), "dump.jsonl")[-1].text == "A comment"


def test_workbook(tmp_path):
    with Workbook(tmp_path / "posts.xlsx") as workbook:
        workbook.add_worksheet("About").write_column(0, 0, ["Exported for the audit", "Week 12"])
        for number in (7, 8):
            sheet = workbook.add_worksheet()
            sheet.write(0, 1, "Flagged posts")
            sheet.write_row(2, 1, ["ID", "Text", "Date"])
            sheet.write_row(4, 1, [number, "NA"])
            sheet.write(4, 3, datetime(2024, 2, 1), workbook.add_format({"num_format": "dd/mm/yy"}))
    posts = posts_of(tmp_path / "posts.xlsx")
    assert pairs(posts) == [("7", "NA"), ("8", "NA")]
    assert posts[0].date == datetime(2024, 2, 1, tzinfo=UTC)
    assert posts_of((tmp_path / "posts.xlsx").rename(tmp_path / "renamed.csv")) == posts


def test_parquet(tmp_path):
    path = tmp_path / "posts.parquet"
    table = pa.table(
        {"id": [1234567890123456789, None], "text": [None, "NA"], "user": [None, {"name": "ann"}]}
    )
    pq.write_table(table, path)
    assert [(post.id, post.text, post.author) for post in posts_of(path)] == [
        ("1234567890123456789", "", None),
        (None, "NA", "ann"),
    ]
    pq.write_table(table.slice(0, 0), path)
    assert posts_of(path) == []


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (
            "Post_ID,userName,Created At,Post Text\n",
            Columns(("Post Text",), "Post_ID", "userName", "Created At"),
        ),
        ("comments,story\n12,It was a long and awful week\n", Columns(("story",))),
        ("subject,text\nS01,It was a long week\n", Columns(("text",))),
        ("text,comment\nIt was a long week,Seen by the nurse\n", Columns(("text",))),
        (
            "Timestamp,Describe how the last week has been\n2024-01-05,Long and very hard\n",
            Columns(("Describe how the last week has been",), date="Timestamp"),
        ),
        ("id,before,after\n1,It was a long week,It was a better week\n", Columns((), "id")),
    ],
)
def test_guesses(tmp_path, content, columns):
    (tmp_path / "posts.csv").write_text(content)
    assert guess_columns(open_table(tmp_path / "posts.csv")) == columns


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "\n,,\n", "is empty"),
        ("a.csv", "id,age\n1,30\n", "Choose the text column from: id, age"),
        ("a.csv", gzip.compress(b"text\nsecret words here"), "Unpack it"),
        ("a.doc", "text\nsecret words here", "not a kind of file"),
        ("a.xlsx", "text\nsecret words here", "not a workbook"),
        ("a.parquet", "text\nsecret words here", "not Parquet"),
        ("a.json", '[\n{"text": "secret words', "not valid JSON at line 2"),
        ("a.json", "[" * 5000, "not valid JSON"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause_and_quote_no_post(read, name, content, cause):
    with pytest.raises(PostlensError, match=cause) as refusal:
        read(content, name)
    assert "secret" not in str(refusal.value)


def test_a_wrong_column_is_refused_before_any_row():
    table = open_table(CASES / "title_row.csv")
    assert next(read_posts(table, Columns(("post_text",)))).text == POSTS[0][1]
    with pytest.raises(PostlensError, match="Choose one of: ID, Post Text"):
        read_posts(table, Columns(("body",)))


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_memory_does_not_grow_with_the_file(tmp_path, suffix):
    def peak(rows):
        path = tmp_path / f"{rows}{suffix}"
        write_table(path, ["text"], ({"text": f"{n} " + "long words " * 100} for n in range(rows)))
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_posts(open_table(path), Columns(("text",)))) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(600) * 1.2 > peak(3000)
