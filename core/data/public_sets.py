"""Loaders for the open data sets, each with its own published or hashed split."""

import csv
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from postlens.core.data.examples import Example, Split, bucket, english_key
from postlens.core.errors import PostlensError

SEVERITY_LEVELS = ("minimal", "mild", "moderate", "severe")
DEPRESSION_LEVELS = ("not depression", "moderate", "severe")
EVERYDAY_FORUMS = frozenset(
    "conspiracy guns legaladvice personalfinance ukpersonalfinance teaching ukpolitics "
    "unitedkingdom".split()
)
_VALIDATION_PERCENT = 15  # of a set that publishes no validation split


def load_dreaddit(folder: Path) -> Iterator[Example]:
    """Dreaddit, with the severity labels that were given to the same rows."""
    train = _rows(folder / "dreaddit/dreaddit-train.csv")
    test = _rows(folder / "dreaddit/dreaddit-test.csv")
    rated = _rows(folder / "severity/Reddit_depression_dataset.csv")
    for index, (row, rating) in enumerate(zip(train + test, rated, strict=True)):
        if row["text"] == "#NAME?":
            continue
        split = "test" if index >= len(train) else _train_or_validation(row["post_id"])
        level = SEVERITY_LEVELS.index(rating["label"].replace("minimum", "minimal"))
        labels = {"stress": int(row["label"]), "severity": level}
        yield Example(row["text"], "dreaddit", split, labels, row["subreddit"])


def load_goemotions(folder: Path) -> Iterator[Example]:
    folder /= "goemotions"
    emotions = _existing(folder / "emotions.txt").read_text().split()
    negative = set(json.loads(_existing(folder / "sentiment_dict.json").read_text())["negative"])
    files: dict[str, Split] = {"train.tsv": "train", "dev.tsv": "validation", "test.tsv": "test"}
    for name, split in files.items():
        for row in _rows(folder / name, ["text", "emotions", "id"]):
            felt = [emotions[int(number)] for number in row["emotions"].split(",")]
            labels = {"distress": int(not negative.isdisjoint(felt))}
            yield Example(row["text"], "goemotions", split, labels, " ".join(felt))


def load_sdcnl(folder: Path) -> Iterator[Example]:
    for name in ("training-set.csv", "testing-set.csv"):
        for row in _rows(folder / "sdcnl" / name):
            text = row["selftext"]
            if text.strip() in ("", "emptypost"):
                continue
            split = "test" if "testing" in name else _train_or_validation(english_key(text))
            yield Example(text, "sdcnl", split, {"suicide": int(row["is_suicide"])})


def load_reddit27(folder: Path) -> Iterator[Example]:
    for row in _rows(folder / "reddit27/rmhd_27subreddits_260posts_test.csv"):
        forum, number = row["subreddit"].lower(), bucket(english_key(row["post"]))
        split: Split = "test" if number >= 80 else "validation" if number < 10 else "train"
        everyday = forum in EVERYDAY_FORUMS
        labels = {
            "suicide": int(forum == "suicidewatch"),
            "substance": int(forum in ("addiction", "alcoholism")),
        }
        if forum not in ("divorce", "mindfulness"):
            labels["concern"] = int(not everyday)
        yield Example(row["post"], "reddit27", split, labels, forum, everyday)


def load_irf(folder: Path) -> Iterator[Example]:
    files: dict[str, Split] = {"train": "train", "val": "validation", "test": "test"}
    columns = {"belonging": "belong", "burden": "burden"}
    for name, split in files.items():
        for row in _rows(folder / f"irf/{name}_data.csv"):
            labels = {head: int(float(row[column])) for head, column in columns.items()}
            marked = {
                head: row[f"{column}_exp"] for head, column in columns.items() if labels[head]
            }
            yield Example(row["text"], "irf", split, labels, rationales=marked)


def load_depsign(folder: Path) -> Iterator[Example]:
    """DepSign. Its files name their columns differently, but all end in text and label."""
    folder /= "depsign"
    optional = ["train.tsv"] if (folder / "train.tsv").exists() else []
    for name in ["test.tsv", "dev.tsv", *optional, "new_kayal.csv"]:
        for row in _rows(folder / name):
            *_, text, label = row.values()
            split = "test" if name == "test.tsv" else _train_or_validation(english_key(text))
            yield Example(text, "depsign", split, {"depression": DEPRESSION_LEVELS.index(label)})


LOADERS: tuple[Callable[[Path], Iterator[Example]], ...] = (
    load_dreaddit,
    load_goemotions,
    load_irf,
    load_sdcnl,
    load_reddit27,
    load_depsign,
)


def _train_or_validation(key: str) -> Split:
    return "validation" if bucket(key) < _VALIDATION_PERCENT else "train"


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise PostlensError(
            f"{path} is missing. Run `postlens data download`, or set POSTLENS_DATA to the "
            "folder that holds the data sets."
        )
    return path


def _rows(path: Path, columns: list[str] | None = None) -> list[dict[str, str]]:
    with _existing(path).open(encoding="utf-8", newline="") as file:
        delimiter = "\t" if path.suffix == ".tsv" else ","
        return list(csv.DictReader(file, columns, delimiter=delimiter))
