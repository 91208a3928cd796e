"""The store and the background scorer, as the pages reach them."""

from functools import cache
from pathlib import Path

import streamlit as st

from postlens.core.review.background import BackgroundScorer
from postlens.core.review.importing import import_example
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.scoring import Backlog, backlog
from postlens.core.review.store import Store, open_store
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.identity import current_user
from postlens.dashboard.resources import get_analyzer, get_bundle, start_loading
from postlens.dashboard.text import note, notice

PAGES = Path(__file__).parents[1] / "pages"
_STYLES = Path(__file__).with_name("styles.css").read_text("utf-8")


def begin_page() -> Store:
    """The store, flagged by the bundle in use, with any scoring that is due under way."""
    st.html(f"<style>{_STYLES}</style>")
    store = open_store()
    follow_bundle(store, get_bundle())
    if backlog(store).total and not scorer_of(store).failure:
        scorer_of(store).wake()
    return store


@cache
def scorer_of(store: Store) -> BackgroundScorer:
    return BackgroundScorer(store, lambda: start_loading().result())


def show_backlog(store: Store, left: Backlog) -> None:
    if left.total and (failure := scorer_of(store).failure):
        notice(f"Scoring has stopped, with {counted(left.total, 'post')} left. {failure}", "error")
        if st.button("Resume scoring"):
            get_analyzer()
            scorer_of(store).failure = None
            st.rerun()
    elif left.unscored:
        note(f"Scoring: {counted(left.unscored, 'post')} to go. Each joins the queue when scored.")
    elif left.outdated:
        note(f"The heads have changed. Rescoring: {counted(left.outdated, 'post')} to go.")


def offer_example(store: Store) -> None:
    if st.button("Try it with example posts", help="24 invented posts. You can purge them later."):
        import_example(store, current_user().name)
        st.switch_page(PAGES / "queue.py")


def open_queue(**where: str) -> None:
    st.switch_page(PAGES / "queue.py", query_params=where)
