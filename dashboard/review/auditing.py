"""The Audit page's panels."""

import math

import streamlit as st

from postlens.core.review import audit
from postlens.core.review.export import latest_log_lines
from postlens.core.review.masking import masked
from postlens.core.review.preferences import load_preferences
from postlens.core.review.store import Store
from postlens.core.review.summaries import agreement
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.explanation.wording import counted, score
from postlens.dashboard.identity import current_user
from postlens.dashboard.review import wording
from postlens.dashboard.review.session import open_queue, scorer_of
from postlens.dashboard.text import note, notice, show_table

MOST_ROWS = 100


def show_precision(store: Store) -> None:
    st.subheader("How often a flag was confirmed", anchor=False)
    show_table(
        ["Flagged by", "Flagged", "Decided", "Confirmed", "Precision (95% interval)"],
        (
            (
                row.title,
                *(f"{posts:,}" for posts in (row.flagged, row.decided, row.confirmed)),
                wording.share(row.estimate),
            )
            for row in audit.precision_by_head(store)
        ),
    )
    note(
        "At today’s thresholds. An escalation counts as confirmed, and a decision counts for every "
        "head that flags the post. The highest scores are read first, so precision is overstated "
        "until the queue is empty."
    )


def show_false_alarms(store: Store) -> None:
    st.subheader("False alarms, by the phrase that caused them", anchor=False)
    alarms, untraced = audit.false_alarms(store), audit.untraced_false_alarms(store)
    mask = load_preferences(store, current_user().name).mask_methods
    if untraced:
        scorer_of(store).wake()
        notice(f"Still tracing {counted(untraced, 'false alarm')}. Come back to this tab for them.")
    elif not alarms:
        notice("No flagged post has been dismissed yet.")
    if alarms:
        show_table(
            ["Phrase", "Flagged by", "Posts", "For example"],
            (
                (
                    f"“{masked(alarm.phrase) if mask else alarm.phrase}”"
                    if alarm.phrase
                    else "No single phrase",
                    alarm.raised_by,
                    f"{len(alarm.source_ids):,}",
                    ", ".join(alarm.source_ids[:3]),
                )
                for alarm in alarms[:MOST_ROWS]
            ),
        )
        note(
            "A statement’s own words, or else the words whose deletion lowers the score most. "
            + _cut_short(len(alarms))
        )


def show_misses(store: Store) -> None:
    st.subheader("What the flags miss", anchor=False)
    note("Read a random sample of the unflagged posts. Each one that you confirm is a miss.")
    names = wording.batch_names(store)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = st.number_input("Posts to draw", 1, 5_000, 100, step=50, width=160)
        batch_id = st.selectbox(
            "From", list(names), None, names.__getitem__, placeholder="All batches", width=300
        )
        is_drawing = st.button("Draw a sample")
    if is_drawing:
        with shown_errors():
            audit.draw_sample(store, current_user().name, size, batch_id)
    samples = audit.list_samples(store)
    if samples:
        show_table(
            ["Drawn", "Unflagged posts", "Read", "Missed", "Share missed", "Misses in all"],
            map(_sample_row, samples),
        )
        note("Intervals are 95%. No miss in a small sample does not mean that there are none.")
    is_unread = any(sample.read < sample.size for sample in samples)
    if is_unread and st.button("Read the sample", type="primary"):
        open_queue(pile=wording.PILES["sample"])


def show_agreement(store: Store) -> None:
    st.subheader("Do reviewers agree?", anchor=False)
    found = agreement(store)
    if found.pairs:
        kappa = "Needs both answers" if found.kappa is None else f"{found.kappa:.2f}"
        twice, agreed = f"{found.pairs:,}", f"{found.agreed:,} ({found.agreed / found.pairs:.0%})"
        show_table(["Posts read twice", "Agreed", "Cohen’s kappa"], [(twice, agreed, kappa)])
    else:
        notice("No post has had a second read yet.")
    note(
        "A second reader sees neither the score nor the first decision. Two reads agree if both "
        "dismiss, or if neither does. Kappa is 0 at chance and 1 at full agreement, and is "
        "unsteady below about 50 posts."
    )
    if st.button("Do second reads"):
        open_queue(pile=wording.PILES["second_reads"])
    if disagreements := audit.disagreements(store):
        st.subheader("Disagreements", anchor=False)
        show_table(
            ["Post", "First read", "Second read", "Now"],
            (
                (
                    row.source_id,
                    f"{row.first_reader} {wording.DONE[row.first_verdict]}",
                    f"{row.second_reader} {wording.DONE[row.second_verdict]}",
                    "Open" if row.is_open else "Settled",
                )
                for row in disagreements[:MOST_ROWS]
            ),
        )
        note(
            "Until one is settled, the more cautious read stands. " + _cut_short(len(disagreements))
        )
        if disagreements[0].is_open and st.button("Settle them"):
            open_queue(pile=wording.PILES["disagreements"])


def show_log(store: Store) -> None:
    st.subheader("The latest lines of the log", anchor=False)
    show_table(
        ["Line", "When", "Who", "What", "Post", "Score", "Why"],
        (
            (
                line.line,
                wording.stamp(line.at),
                line.reviewer,
                _what(line.action, line.owner, line.undoes),
                line.id or "",
                "" if line.score is None or line.blind else f"{line.head} {score(line.score)}",
                line.note or line.detail or "",
            )
            for line in latest_log_lines(store, MOST_ROWS)
        ),
    )
    note("No line is ever changed or removed. The export has them all, with bundle and threshold.")


def _what(action: str, owner: str | None, undoes: int | None) -> str:
    return f"{action} to {owner}" if owner else f"{action} line {undoes}" if undoes else action


def _sample_row(sample: audit.Sample) -> tuple[str, ...]:
    misses = sample.misses
    in_all = misses and f"{misses.value:,.0f} ({int(misses.low):,} to {math.ceil(misses.high):,})"
    return (
        wording.stamp(sample.drawn_at) + (f", batch {sample.batch_id}" if sample.batch_id else ""),
        f"{sample.population:,}",
        f"{sample.read:,} of {sample.size:,}",
        f"{sample.missed:,}",
        wording.share(sample.rate, decimals=1),
        in_all or "",
    )


def _cut_short(rows: int) -> str:
    return f"These are the first {MOST_ROWS} of {rows:,}." if rows > MOST_ROWS else ""
