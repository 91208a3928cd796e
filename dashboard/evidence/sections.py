"""The Evidence page's tabs. All but the last draw the report that `postlens evidence` writes."""

from typing import Any

import streamlit as st

from postlens.dashboard.evidence.figures import falls_figure
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.explanation.tag_graph import corpus_figure
from postlens.dashboard.look import show_figure, split
from postlens.dashboard.resources import get_analyzer
from postlens.dashboard.text import note, show_html, show_table
from postlens.models.bundle import Bundle

_MEASURES = {
    "comprehensiveness": (
        "Delete the top words",
        "Comprehensiveness: if they matter, the score falls. Further right is better.",
    ),
    "sufficiency": (
        "Keep only the top words",
        "Sufficiency: if they are enough, the score holds. Further left is better.",
    ),
}
_WORD_LISTS = {"raises": "Raise the score", "lowers": "Lower the score", "least": "Matter least"}


def show_faithfulness(bundle: Bundle) -> None:
    if not (report := _report(bundle, "faithfulness")):
        return
    note(
        f"Each method ranks the words of {report['posts']:,} held-out posts for the score "
        f"“{_title(bundle, report['head'])}”. The posts are then edited and scored again."
    )
    for column, measure in zip(split(1, 1, key="faithfulness"), _MEASURES, strict=True):
        title, meaning = _MEASURES[measure]
        with column:
            st.subheader(title, anchor=False)
            note(meaning)
            show_figure(falls_figure(report["methods"], measure), f"{title}, by method", measure)
    show_html(render("evidence.faithfulness", report["methods"]))


def show_rationales(bundle: Bundle) -> None:
    if not (results := _report(bundle, "rationales")):
        return
    note(
        "IRF’s annotators marked the words behind each label in its test set. A method agrees "
        "with them when it ranks those words first. An AUROC of 0.5 is chance, and 1 is perfect."
    )
    show_table(
        ["Score", "Method", "Posts", "AUROC", "Average precision"],
        [
            (
                _title(bundle, result["head"]),
                result["method"],
                f"{result['posts']:,}",
                f"{result['auroc']:.2f}",
                f"{result['average_precision']:.2f}",
            )
            for result in results
        ],
    )


def show_words(bundle: Bundle) -> None:
    if not (words := _report(bundle, "words")):
        return
    head = st.selectbox("Score", list(words), format_func=lambda name: _title(bundle, name))
    note(
        "A word’s mean effect, in log-odds, over held-out posts. It shows what the model leans "
        "on, including words that it should not."
    )
    lists = {title: words[head][kind] for kind, title in _WORD_LISTS.items()}
    show_html(render("evidence.words", lists))


def show_tag_order(_bundle: Bundle) -> None:
    steps = sorted(get_analyzer().pmi.steps(), key=lambda step: -step.pmi)
    supported = [step for step in steps if step.supported]
    note(
        f"The training posts support {len(supported)} of the {len(steps)} possible orders. An "
        "arrow runs from the tag that tends to be mentioned first; a thicker one has a higher PMI."
    )
    show_figure(corpus_figure(steps), "The supported orders of tags. The table below lists them.")
    everything = st.toggle("List the unsupported orders too")
    show_html(render("detail.steps", steps if everything else supported))


def _report(bundle: Bundle, part: str) -> Any:
    report = bundle.reports.get("evidence", {}).get(part)
    if not report:
        cure = "Run “postlens evidence --out FOLDER”, then “postlens serve --bundle FOLDER”."
        show_html(render("parts.empty", "This has not been measured for this bundle.", cure))
    return report


def _title(bundle: Bundle, head: str) -> str:
    return bundle.heads[head].card.title if head in bundle.heads else head
