"""Loaders for the sets that users must request from their owners.

They follow the layouts that other people's loaders expect, and have not met the real files.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from postlens.core.data.examples import Example, Split, bucket, english_key
from postlens.core.errors import PostlensError
from postlens.core.heads.labelled import LabelledColumns, read_labelled, value_counts, yes_or_no
from postlens.core.tables.reading import open_table

PHQ8_CUT = 10  # moderate or worse
SWMH_FORUMS = ("suicidewatch", "depression", "anxiety", "bipolar", "offmychest")


def load_swmh(folder: Path) -> Iterator[Example]:
    """`suicide` is 1 for a post in r/SuicideWatch."""
    files: dict[str, Split] = {"train.csv": "train", "val.csv": "validation", "test.csv": "test"}
    for name, split in files.items():
        for number, (text, label) in enumerate(_cells(folder / name, "text", "label"), 1):
            forum = label.lower().removeprefix("self.")
            if forum not in SWMH_FORUMS:
                raise PostlensError(
                    f"{name}, row {number}: the label is not one of SWMH's forums, such as "
                    "self.SuicideWatch. Use the files as their owners sent them."
                )
            if text:
                yield Example(text, "swmh", split, {"suicide": int(forum == "suicidewatch")}, forum)


def load_edaic(folder: Path) -> Iterator[Example]:
    """One example an interview. `depression` is 1 for a PHQ-8 score of 10 or more."""

    def turns(participant: str) -> Iterator[str]:
        path = folder / f"{participant}_P" / f"{participant}_Transcript.csv"
        return (text for (text,) in _cells(path, "Text"))

    splits: dict[str, Split] = {"train": "train", "dev": "validation", "test": "test"}
    for name, split in splits.items():
        scores = folder / "labels" / f"{name}_split.csv"
        for _, text, label in _interviews(scores, "PHQ_Score", turns):
            yield Example(text, "edaic", split, {"depression": label})


def load_daic_woz(folder: Path) -> Iterator[Example]:
    """As E-DAIC, without the interviewer, whose questions give the label away.

    No test labels are handed out, so `dev` is the test split, and `train` gives the validation.
    """

    def turns(participant: str) -> Iterator[str]:
        rows = _cells(folder / f"{participant}_TRANSCRIPT.csv", "speaker", "value")
        return (words for speaker, words in rows if speaker.lower() == "participant")

    for name in ("train", "dev"):
        scores = folder / f"{name}_split_Depression_AVEC2017.csv"
        for participant, text, label in _interviews(scores, "PHQ8_Score", turns):
            held_out: Split = "validation" if bucket(participant) < 20 else "train"
            split: Split = "test" if name == "dev" else held_out
            yield Example(text, "daic-woz", split, {"depression": label})


def load_dash(path: Path, text_column: str, label_column: str, positive: str) -> Iterator[Example]:
    """DASH-2020 has no published layout or split. `substance` is 1 for the label `positive`."""
    tables = [open_table(path)]
    meanings = yes_or_no(list(value_counts(tables, label_column)), [positive])
    for post in read_labelled(
        tables, LabelledColumns((text_column,), label_column), meanings
    ).posts:
        number = bucket(english_key(post.text))
        split: Split = "test" if number >= 80 else "validation" if number < 10 else "train"
        yield Example(post.text, "dash", split, {"substance": post.label})


def _interviews(
    scores: Path, score_column: str, turns: Callable[[str], Iterator[str]]
) -> Iterator[tuple[str, str, int]]:
    """Labels come from the score itself, so that they cannot disagree with the cut."""
    for number, (participant, cell) in enumerate(_cells(scores, "Participant_ID", score_column), 1):
        score = cell.removesuffix(".0")
        if not (participant.isdecimal() and score.isdecimal() and int(score) <= 24):
            raise PostlensError(
                f"{scores.name}, row {number}: it needs a participant's number and a "
                f"{score_column} from 0 to 24. Mend or remove that row."
            )
        text = "\n".join(filter(None, turns(participant)))
        if not text:
            raise PostlensError(
                f"The transcript of {participant} holds none of the participant's words. "
                f"Restore it, or remove that row from {scores.name}."
            )
        yield participant, text, int(int(score) >= PHQ8_CUT)


def _cells(path: Path, *wanted: str) -> Iterator[list[str]]:
    table = open_table(path)
    columns = [table.column(name) for name in wanted]
    return ([row[column].strip() for column in columns] for row in table.rows())
