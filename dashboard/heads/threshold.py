"""Choosing a threshold at the service's own prevalence."""

import streamlit as st

from postlens.core.evaluation.subgroups import overall
from postlens.core.evaluation.workload import workload
from postlens.core.heads import tuning
from postlens.core.heads.versions import Proposal
from postlens.core.report import figures, tables, wording
from postlens.dashboard.heads.changes import approve_button
from postlens.dashboard.heads.figures import show_charts
from postlens.dashboard.text import note, notice, show_table
from postlens.models.bundle import Bundle


def ask_prevalence() -> float:
    percent = st.number_input(
        "Cases in every 100 of your posts",
        min_value=0.01,
        max_value=99.0,
        value=5.0,
        step=1.0,
        format="%g",
        key="heads.prevalence",
        persist_state="session",
    )
    note("Your prevalence. It starts at an example: read a random sample to find your own.")
    return float(percent) / 100


def show_threshold(bundle: Bundle, name: str) -> None:
    now = bundle.head(name)
    choices, outcome = st.columns([2, 3], gap="large")
    with choices:
        prevalence = ask_prevalence()
        proposal = tuning.propose_threshold(bundle, name, _ask_goal(), prevalence)
    with outcome:
        notice(wording.workload(workload(proposal.head, prevalence)))
        show_table(*tables.workloads(now, proposal.head, prevalence))
        note(
            "The threshold is chosen on validation posts and these figures come from test posts, "
            "so they may fall either side of your goal. Brackets hold 95% intervals. They assume "
            "that your posts are like the test posts: a check on your own file will tell."
        )
        if overall(now).auroc is None:
            notice("There are too few test cases for these figures to be a guide.", "warning")
        _show_moves(proposal)
        if proposal.head.threshold == now.threshold:
            note("This is the threshold in use.")
        else:
            approve_button("Save this threshold", proposal)
    with st.expander("Is it better than reading everything?"):
        show_charts([figures.decision_chart(now, prevalence)], "threshold")


def _ask_goal() -> tuning.Goal:
    ways = ("Cases to find", "Posts we can read a day", "Cost of a miss")
    way = st.radio("Choose the threshold by", ways)
    if way == ways[0]:
        return tuning.Sensitivity(
            st.slider("Find this share of cases", 1, 100, 90, 1, "%d%%") / 100
        )
    if way == ways[1]:
        posts = st.number_input("Posts that arrive a day", min_value=1, value=1000, step=100)
        read = st.number_input("Posts you can read a day", min_value=1, value=100, step=10)
        return tuning.Capacity(read, posts)
    ratio = st.number_input(
        "False alarms that are as bad as one miss", 0.1, value=20.0, step=5.0, format="%g"
    )
    return tuning.CostRatio(ratio)


def _show_moves(proposal: Proposal) -> None:
    moves = tuning.queue_moves(proposal)
    if moves is None:
        note("No undecided post in the queue has a score from this head.")
        return
    notice(wording.moves(moves))
    if moves.posts:
        with st.expander(f"The posts that would move ({len(moves.posts):,} listed)"):
            rows = [
                (post.source_id, f"{post.score:.3f}", "Yes" if post.queued_anyway else "No")
                for post in moves.posts
            ]
            show_table(("Post", "Score", "Queued for another reason"), rows)
