"""One post, laid out for a decision: statements, the text, then why it was queued."""

from concurrent.futures import Future

import streamlit as st
from markupsafe import Markup

from postlens.core.records import Assessment, Explanation
from postlens.core.review.decisions import Shown
from postlens.core.review.masking import method_spans
from postlens.core.review.posts import Post
from postlens.core.review.standing import Decision
from postlens.core.text.mentions import Span
from postlens.dashboard.errors import show_error
from postlens.dashboard.explanation import heat, quoting, view
from postlens.dashboard.explanation.rendering import render
from postlens.dashboard.explanation.wording import score
from postlens.dashboard.look import split
from postlens.dashboard.review import wording
from postlens.dashboard.text import note, notice, show_html

MOST_MARKED = 10  # more would make the post harder to read

_HEADING = Markup(
    '<div class="pl-heading" data-post="{}"><h2>Post <bdi>{}</bdi></h2>{}'
    '<span class="pl-note">{}</span></div>'
)
_CHIP = Markup('<span class="pl-context">{}</span>')


def show_heading(post: Post, shown: Shown, verdicts_hidden: bool) -> None:
    chips = [
        "" if shown.blind else wording.queued_for(post.band, post.head),
        "" if verdicts_hidden or post.standing.status == "open" else post.standing.status.title(),
    ]
    age = (
        f"Posted {wording.ago(post.posted_at)}"
        if post.posted_at
        else f"No date; imported {wording.ago(post.imported_at)}"
    )
    facts = " · ".join(filter(None, (age, post.author, post.batch)))
    labels = Markup().join(_CHIP.format(chip) for chip in chips if chip)
    show_html(_HEADING.format(post.id, post.source_id, labels, facts))


def show_post(
    post: Post,
    shown: Shown,
    history: list[Decision],
    explaining: Future[Explanation] | None,
    mask: bool,
) -> None:
    """Draws at once, and again when the explanation is ready."""
    text, assessment = post.text, post.assessment
    if text is None or assessment is None:
        notice(wording.PURGED if text is None else "This post has not been scored yet.")
        _show_history(history)
        return
    masked = method_spans(text) if mask else []
    explanation = None
    if explaining and explaining.done() and not explaining.exception() and not shown.blind:
        explanation = explaining.result()

    view.show_statements(text, assessment, masked=masked)
    words, reasons = split(3, 2, key="review")
    with words:
        strongest = heat.strongest(explanation.words, MOST_MARKED) if explanation else []
        marks = heat.effect_marks(strongest)
        quoted = quoting.Post(text, masked).quote(marks=marks)
        show_html(render("parts.passage", quoted or "(no text)", "The post"))
        if marks:
            note("The words that count most: orange ones raise the score, and blue ones lower it.")
        _show_history(history)
    with reasons:
        if not assessment.heads:
            view.show_scores(assessment)
        elif shown.blind:
            notice("The scores are hidden until you have decided.")
        elif shown.head and explaining:
            _show_reasons(text, assessment, shown.head, explaining, masked)
    with st.container():
        if explanation:
            _show_detail(text, assessment, explanation, masked)


def _show_reasons(
    text: str,
    assessment: Assessment,
    head: str,
    explaining: Future[Explanation],
    masked: list[Span],
) -> None:
    show_html(Markup("<strong>{}</strong>").format(wording.head_title(head)))
    view.show_head_score(assessment, head)
    others = [
        f"{wording.head_title(name)} {score(result.score)}"
        for name, result in assessment.heads.items()
        if result.flagged and name != head
    ]
    note(f"Also flagged: {', '.join(others)}." if others else "No other head flags it.")
    if not explaining.done():
        _wait_for(explaining)
    elif isinstance(error := explaining.exception(), Exception):
        show_error(error)
    else:
        view.show_summary(text, explaining.result(), masked=masked)


@st.fragment(run_every=0.3)
def _wait_for(explaining: Future[Explanation]) -> None:
    if explaining.done():
        st.rerun()
    note("Working out why. You need not wait for it.")


def _show_detail(
    text: str, assessment: Assessment, explanation: Explanation, masked: list[Span]
) -> None:
    detail = st.expander("All scores and the full explanation", key="queue.why", on_change="rerun")
    if detail.open and explanation.assessment.heads:
        with detail:
            view.show_scores(assessment, explanation.head)
            view.show_detail(text, explanation, masked=masked, key="queue")


def _show_history(history: list[Decision]) -> None:
    lines, last_note = [], None
    for line in history:
        if line.action == "undo":
            continue
        what = "wrote" if line.action == "note" else wording.did(line)
        is_new = line.note and line.note != last_note  # a decision carries the note before it
        lines.append(
            Markup("<li>{} {}{} <span class='pl-note'>{}</span>{}</li>").format(
                line.reviewer,
                what,
                ", then undid that" if line.undone else "",
                wording.ago(line.at),
                Markup('<q class="pl-post">{}</q>').format(line.note) if is_new else "",
            )
        )
        last_note = line.note or last_note
    if lines:
        show_html(Markup('<ul class="pl-history">{}</ul>').format(Markup().join(lines)))
