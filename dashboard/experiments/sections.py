"""The Experiments page's tabs."""

from collections.abc import Mapping

import streamlit as st

from postlens.core.experiments.continual.names import METHOD_TITLES, METRIC_TITLES
from postlens.core.experiments.results import Result, Table
from postlens.core.experiments.sample import HELD_OUT
from postlens.dashboard.experiments import figures
from postlens.dashboard.look import show_figure, split
from postlens.dashboard.text import label, note, notice, show_table

Results = Mapping[str, Result]


def show_continual(results: Results) -> None:
    if not (result := _find(results, "continual")):
        return
    details = result.details
    _show(result.tables["summary"])
    left, right = split(1, 1, key="curves")
    with left:
        _heading("As tasks arrive", "The mean test AUROC of the tasks learnt so far.")
        st.space("large")
        show_figure(figures.progress_figure(details), "Mean AUROC after each task, by method")
    with right:
        _heading("Each task, at the end", "On test posts, once all the tasks have been learnt.")
        metric = st.selectbox("Metric", list(METRIC_TITLES), 2, METRIC_TITLES.__getitem__)
        show_figure(figures.tasks_figure(details, metric), "Each task's result, by method")
    left, right = split(1, 1, key="matrix")
    with left:
        _heading(
            "What is forgotten",
            "Test AUROC. A column that fades downwards is a task being forgotten. Brackets mark "
            "a task still to come, read by a throwaway head.",
        )
        method = st.selectbox("Method", list(METHOD_TITLES), 1, METHOD_TITLES.__getitem__)
        show_figure(figures.matrix_figure(details, method), "AUROC of each task after each task")
    with right:
        _heading(
            "Cases found against false alarms",
            "Each method's ROC curve once all the tasks have been learnt, averaged over the seeds. "
            "Nearer the top left is better.",
        )
        task = st.selectbox("Task", details["tasks"])
        show_figure(
            figures.roc_figure(details, task), "ROC curves. The table below has their areas."
        )
    _show(result.tables[task])
    _show_method(result)


def show_ablations(results: Results) -> None:
    posts = st.radio("Measured on", HELD_OUT, format_func="{} posts".format, horizontal=True)
    for name in ("network", "cnsgl", "depressionx"):
        if result := _find(results, name):
            for key, table in result.tables.items():
                if key == posts or key not in HELD_OUT:
                    _show(table)
            _show_method(result)


def show_infusion(results: Results) -> None:
    if not (result := _find(results, "umap")):
        return
    note("Each point is a post, placed by UMAP so that posts with like vectors lie together.")
    maps = result.details["maps"]
    for column, (name, points) in zip(split(1, 1, 1, key="maps"), maps.items(), strict=True):
        with column:
            st.subheader(name, anchor=False)
            figure = figures.map_figure(points, result.details["levels"])
            show_figure(figure, f"{name}: posts by severity. The table below measures them.", name)
    _show_whole(result)


def show_baselines(results: Results) -> None:
    for name in ("baselines", "published"):
        if result := _find(results, name):
            _show_whole(result)


def show_settings(results: Results) -> None:
    if result := _find(results, "sweeps"):
        _heading("One setting at a time", "Bars show the standard deviation over seeds.")
        columns = split(1, 1, 1, key="sweeps")
        for index, (key, table) in enumerate(result.tables.items()):
            with columns[index % len(columns)]:
                show_figure(figures.sweep_figure(table), f"AUROC by {table.title}", key)
        with st.expander("As tables"):
            for table in result.tables.values():
                _show(table)
        _show_method(result)
    if result := _find(results, "search"):
        _show_whole(result)


def _find(results: Results, name: str) -> Result | None:
    if name not in results:
        notice(f"There is no result here yet. Run “postlens experiment {name}”, then reload.")
    return results.get(name)


def _heading(title: str, meaning: str) -> None:
    st.subheader(title, anchor=False)
    note(meaning)


def _show(table: Table) -> None:
    _heading(label(table.title), table.note)
    show_table(*table.cells())


def _show_whole(result: Result) -> None:
    for table in result.tables.values():
        _show(table)
    _show_method(result)


def _show_method(result: Result) -> None:
    note(f"From “postlens experiment {result.name}”. {result.method}")
