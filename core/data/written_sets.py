"""Invented, model-written and model-labelled texts that teach what the public sets cannot."""

import csv
from collections.abc import Iterator
from pathlib import Path

from postlens.core.data.examples import Example, Split, bucket, english_key

WRITTEN_POSTS = "written posts"  # topic: crisis, support, about_other or ordinary
WRITTEN_STATEMENTS = "written statements"  # topic: a context, or none
WRITTEN_TAGS = "written tags"  # topic: the tags, or none

_FOLDER = Path(__file__).parent / "written"
_FILES = {
    "posts": WRITTEN_POSTS,
    "statements": WRITTEN_STATEMENTS,
    "tags": WRITTEN_TAGS,
    "further_statements": WRITTEN_STATEMENTS,  # more indirect ones
}


def load_written() -> Iterator[Example]:
    for name, source in _FILES.items():
        with (_FOLDER / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
            _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        for topic, text in rows:
            number = bucket(english_key(text))
            split: Split = "test" if number >= 90 else "validation" if number < 12 else "train"
            yield Example(text, source, split, {}, topic.replace(",", " "))
