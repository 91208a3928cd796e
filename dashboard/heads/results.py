"""A head's results on a page: on its own test posts, on a user's file, or while it is new."""

import streamlit as st

from postlens.core.evaluation.results import Results, evaluate
from postlens.core.report import figures, tables, wording
from postlens.dashboard.heads.figures import show_charts
from postlens.dashboard.text import note, notice, show_table
from postlens.models.bundle import Bundle
from postlens.models.heads import Head


def results_of(bundle: Bundle, name: str) -> Results:
    return _results(bundle.version, name, bundle.head(name))


@st.cache_data(max_entries=64, show_spinner="Working out the intervals…")
def _results(version: str, name: str, _head: Head) -> Results:
    return evaluate(_head)


def show_verdict(results: Results) -> None:
    better = wording.beats_baseline(results)
    notice(wording.against_baseline(results), "info" if better else "warning")


def show_accuracy(head: Head, results: Results, key: str) -> None:
    show_charts(figures.accuracy_charts(head), key)
    show_table(*tables.metrics(results.metrics, results.overall.posts))
    if results.level_metrics:
        st.subheader("Naming the level")
        show_charts(figures.level_charts(head), key)
        show_table(*tables.metrics(results.level_metrics, results.overall.posts))


def show_calibration(head: Head, results: Results, key: str) -> None:
    chart, words = st.columns(2, gap="large")
    with chart:
        show_charts([figures.reliability_chart(head)], key)
    with words:
        notice(wording.calibration(results))
        note(
            f"{wording.percent(results.overall.cases / results.overall.posts)} of these posts are "
            "cases. Where cases are rarer, the same score is right less often."
        )


def show_subgroups(results: Results) -> None:
    for listing in tables.subgroups(results):
        show_table(*listing)
    note(
        "Postlens never infers age, gender or ethnicity. To compare groups, choose a group "
        "column in a labelled file of your own."
    )
