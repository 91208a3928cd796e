"""Explanations worked out ahead, so the next post has its own by the time it is shown."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

import streamlit as st

from postlens.core.records import MOST_EDGES, Explanation
from postlens.core.review.causes import cause_of, save_cause
from postlens.core.review.posts import Post
from postlens.core.review.store import Store
from postlens.dashboard.resources import get_bundle, start_loading

if TYPE_CHECKING:
    from postlens.core import Analyzer

_PREPARER = "queue.preparer"


class _Preparer:
    """One for each tab: explanations quote posts, which stay out of shared caches."""

    def __init__(self) -> None:
        # Two, so that a very long post that was skipped does not hold up the rest.
        self.pool = ThreadPoolExecutor(2, thread_name_prefix="explain-ahead")
        self.futures: dict[tuple[int, str, str], Future[Explanation]] = {}


def prepare(store: Store, posts: list[Post], head: str | None) -> dict[int, Future[Explanation]]:
    """Start on those of these posts that have scores, in order, and forget all others."""
    if _PREPARER not in st.session_state:
        st.session_state[_PREPARER] = _Preparer()
    preparer: _Preparer = st.session_state[_PREPARER]
    wanted = {}
    for post in posts:
        if post.text and (name := post.shown(head).head):
            key = (post.id, name, get_bundle().version)
            wanted[key] = preparer.futures.get(key) or preparer.pool.submit(
                _explain, store, start_loading(), post, name
            )
    for key in preparer.futures.keys() - wanted.keys():
        preparer.futures[key].cancel()
    preparer.futures = wanted
    return {post_id: future for (post_id, _, _), future in wanted.items()}


def _explain(store: Store, loading: "Future[Analyzer]", post: Post, head: str) -> Explanation:
    text = post.text or ""
    explanation = loading.result().explain(text, head=head, top_k=MOST_EDGES)
    if head == post.head:  # the audit needs it if the post is dismissed
        save_cause(store, post.id, head, cause_of(text, explanation))
    return explanation
