"""Each import's progress and account, and purging."""

import streamlit as st
from markupsafe import Markup

from postlens.core.review.batches import Account, accounts, list_batches
from postlens.core.review.purge import plan_author_purge, plan_batch_purge, purge
from postlens.core.review.scoring import backlog
from postlens.core.review.store import Store
from postlens.dashboard.explanation.wording import counted
from postlens.dashboard.identity import current_user
from postlens.dashboard.review import wording
from postlens.dashboard.review.exporting import offer_export
from postlens.dashboard.review.session import open_queue, show_backlog
from postlens.dashboard.text import label, note, notice, show_html, show_table

RECENT = 5
_PURGES = "purge.done"
_HEADING = Markup(
    '<div class="pl-heading"><h3><bdi>{}</bdi></h3><span class="pl-note">{}</span></div><p>{}</p>'
)


def show_batches(store: Store) -> None:
    ids = [batch.id for batch in list_batches(store)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Batches", anchor=False)
        if st.button("Open the queue", icon=":material/arrow_forward:"):
            open_queue()
    is_scoring = bool(backlog(store).total)
    st.fragment(_show_recent, run_every=1 if is_scoring else None)(store, ids[:RECENT], is_scoring)
    if earlier := ids[RECENT:]:
        panel = st.expander(f"Earlier ({len(earlier):,})", key="import.earlier", on_change="rerun")
        if panel.open:
            with panel:
                for account in accounts(store, earlier):
                    _show_account(store, account)


def show_purge(store: Store) -> None:
    user = current_user()
    done: list[int] = st.session_state.setdefault(_PURGES, [])
    if not user.is_lead:
        note("Only a lead can purge posts.")
        return
    names = wording.batch_names(store)
    left, right = st.columns(2)
    batch_id = left.selectbox(
        "A batch", list(names), None, names.__getitem__, key=f"purge.batch.{len(done)}"
    )
    author = right.text_input(
        "Or an author",
        placeholder="Their name in the file, or their pseudonym",
        key=f"purge.author.{len(done)}",
        autocomplete="off",
    ).strip()
    if batch_id and author:
        notice("Choose a batch or an author, not both.", "warning")
    elif batch_id or author:
        plan = plan_batch_purge(store, batch_id) if batch_id else plan_author_purge(store, author)
        notice(f"{plan} The log keeps their ids and decisions.", "warning")
        title = label(f"Purge {counted(plan.posts, 'post')}")
        if st.button(title, key=f"purge.{plan.batch_id}.{plan.author}"):
            with st.spinner("Rewriting the database without them"):
                done.append(purge(store, plan, user.name, is_lead=user.is_lead))
            st.rerun()
    elif done:
        notice(f"Purged {counted(done[-1], 'post')}.", "success")


def _show_recent(store: Store, ids: list[int], was_scoring: bool) -> None:
    left = backlog(store)
    if was_scoring and not left.total:
        st.rerun()
    with st.container():
        show_backlog(store, left)
    for account in accounts(store, ids):
        _show_account(store, account)


def _show_account(store: Store, account: Account) -> None:
    batch, waiting = account.batch, account.counts["waiting"]
    with st.container(border=True, gap="xsmall"):
        who = f"Batch {batch.id}, imported {wording.ago(batch.imported_at)} by {batch.imported_by}"
        show_html(_HEADING.format(batch.name, who, account))
        with st.container():
            if batch.warning:
                notice(batch.warning, "warning")
            if waiting:
                st.progress(
                    1 - waiting / batch.rows_read, "You can close this tab. Scoring goes on."
                )
            if account.counts["rejected"]:
                notice(
                    "Rejected rows are not in the queue. Correct them, and import again.", "warning"
                )
        reasons = [
            (outcome.capitalize(), reason, f"{rows:,}")
            for (outcome, reason), rows in account.reasons.items()
            if reason
        ]
        if reasons:
            show_table(["Outcome", "Why", "Rows"], reasons)
            offer_export(store, "rows", "Download each row’s outcome", batch_id=batch.id)
