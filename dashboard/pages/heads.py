"""The Heads page: how well each head works, and its threshold."""

import streamlit as st
from markupsafe import Markup

from postlens.core.evaluation.subgroups import overall
from postlens.core.report import tables, wording
from postlens.dashboard.heads import results
from postlens.dashboard.heads.changes import CHOSEN_HEAD, show_history, show_saved
from postlens.dashboard.heads.checking import show_check
from postlens.dashboard.heads.threshold import show_threshold
from postlens.dashboard.resources import get_bundle
from postlens.dashboard.text import note, show_html, show_table
from postlens.models.bundle import Bundle


def show_accuracy(bundle: Bundle, name: str) -> None:
    measured = results.results_of(bundle, name)
    results.show_verdict(measured)
    results.show_accuracy(bundle.head(name), measured, "test")
    note(f"{wording.METHOD} {wording.BASELINES}")


def show_calibration(bundle: Bundle, name: str) -> None:
    results.show_calibration(bundle.head(name), results.results_of(bundle, name), "test")


def show_subgroups(bundle: Bundle, name: str) -> None:
    results.show_subgroups(results.results_of(bundle, name))


def show_limits(bundle: Bundle, name: str) -> None:
    if (probes := tables.probes(bundle, name)).rows:
        note(f"These tests look for failures that overall figures hide. {wording.PROBES}")
        show_table(*probes)
    show_table(*tables.about(bundle, name))
    limits = Markup().join(Markup("<li>{}</li>").format(line) for line in wording.LIMITATIONS)
    show_html(Markup("<strong>For every head</strong><ul>{}</ul>").format(limits))


SECTIONS = {
    "Accuracy": show_accuracy,
    "Threshold": show_threshold,
    "Calibration": show_calibration,
    "Subgroups": show_subgroups,
    "Data and limits": show_limits,
    "Check on your file": show_check,
    "History": lambda _bundle, _name: show_history(),
}

st.title("Heads")
note("Each head asks one question of a post. None is clinically validated.")
show_saved()
bundle = get_bundle()
with st.expander("All heads at a glance"):
    show_table(*tables.overview(bundle))
name = st.selectbox(
    "Head",
    list(bundle.heads),
    format_func=lambda name: f"{bundle.heads[name].card.title} ({name})",
    key=CHOSEN_HEAD,
    persist_state="session",
    width=420,
)
head = bundle.head(name)
missed = tables.missed_goals(bundle, name)
caution = f"It missed {missed} of its goals: see Data and limits." if missed else ""
show_html(
    Markup('<div class="pl-card"><strong>{}</strong><p class="pl-note">{} {} {}</p></div>').format(
        wording.headline(overall(head)), wording.meaning(head), head.card.caveat, caution
    )
)
tabs = st.tabs(list(SECTIONS), key="heads.section", on_change="rerun")
for tab, show in zip(tabs, SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            show(bundle, name)
