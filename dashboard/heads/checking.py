"""Checking a head on the user's labelled file, reading its mistakes, and recalibrating it."""

import streamlit as st
from markupsafe import Markup

from postlens.core.evaluation.results import Results, evaluate
from postlens.core.heads.checking import (
    Check,
    calibration_errors,
    check_head,
    propose_recalibration,
)
from postlens.core.report import wording
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.heads.changes import approve_button
from postlens.dashboard.heads.results import show_accuracy, show_calibration, show_subgroups
from postlens.dashboard.heads.upload import ask_for_labelled_posts, progress_bar
from postlens.dashboard.resources import get_analyzer
from postlens.dashboard.text import note, notice, show_html
from postlens.models.bundle import Bundle

_CHECK = "heads.check"
_MISTAKES_A_PAGE = 10


def show_check(bundle: Bundle, name: str) -> None:
    if _CHECK in st.session_state:
        check, results = st.session_state[_CHECK]
        if (check.bundle.version, check.head.card.name) == (bundle.version, name):
            _show_results(check, results)
            return
    note(
        "Use posts that the head has not learnt from, drawn at random from your service. "
        "They are not stored."
    )
    upload = ask_for_labelled_posts(bundle.head(name).card.levels)
    if upload and st.button("Check the head", type="primary"):
        labelled = upload.read()
        with progress_bar(labelled) as progress:
            check = check_head(get_analyzer(), name, labelled, progress)
            st.session_state[_CHECK] = check, evaluate(check.head)
        st.rerun()


def _show_results(check: Check, results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("On your posts", anchor=False)
        st.button("Check another file", on_click=st.session_state.pop, args=(_CHECK, None))
    notice(wording.headline(results.overall))
    note(f"{', '.join(check.labelled.files)}. {check.labelled.account}")
    titles = ["Mistakes", "Curves", "Your groups", "Recalibrate"]
    mistakes, curves, groups, recalibrate = st.tabs(titles, key="heads.own", on_change="rerun")
    if mistakes.open:
        with mistakes:
            _show_mistakes(check)
    if curves.open:
        with curves:
            show_accuracy(check.head, results, "own")
            note("Word counts is TF-IDF with logistic regression, cross-validated on your posts.")
    if groups.open:
        with groups:
            show_subgroups(results)
    if recalibrate.open:
        with recalibrate, shown_errors():
            show_calibration(check.head, results, "own")
            _offer_recalibration(check)


def _show_mistakes(check: Check) -> None:
    kinds = {
        "Missed cases": check.mistakes(missed=True),
        "False alarms": check.mistakes(missed=False),
    }
    kind = st.radio(
        "Show, worst first",
        list(kinds),
        format_func=lambda kind: f"{kind} ({len(kinds[kind]):,})",
        horizontal=True,
    )
    pages = -(-len(kinds[kind]) // _MISTAKES_A_PAGE)
    page = st.number_input(f"Page, of {pages}", 1, pages, width=160) if pages > 1 else 1
    card = Markup('<div class="pl-card"><p class="pl-note">{}</p><p class="pl-post">{}</p></div>')
    for post, score in kinds[kind][(page - 1) * _MISTAKES_A_PAGE : page * _MISTAKES_A_PAGE]:
        facts = f"Score {score:.3f}, against a threshold of {check.head.threshold:.3g}"
        show_html(card.format(f"{facts} · {post.group}", post.text))


def _offer_recalibration(check: Check) -> None:
    proposal = propose_recalibration(check)
    before, after = calibration_errors(check, proposal)
    notice(
        f"Recalibrating would move the average gap between scores and what happened (ECE) from "
        f"{before:.3f} to {after:.3f}, on the half of your posts that it does not use.",
        "success" if after < before else "warning",
    )
    note(
        "The same posts stay flagged, in the same order. From then on, this head's figures and "
        "threshold choices rest on your posts: their labels, scores and groups are saved, "
        "but no text."
    )
    approve_button("Recalibrate on these posts", proposal)
