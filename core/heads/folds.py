"""Parting a user's posts so that no author is both learnt from and tested on."""

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from postlens.core.errors import PostlensError
from postlens.core.heads.labelled import LabelledPosts


def assign_folds(labelled: LabelledPosts, positive_from: int, count: int) -> np.ndarray:
    """Each post's fold. Folds hold like shares of cases, and all of an author's posts share one."""
    cases = labelled.labels >= positive_from
    writers = [
        f"author {post.author}" if post.author else f"post {place}"
        for place, post in enumerate(labelled.posts)
    ]
    folds = np.zeros(len(cases), np.int64)
    if len(set(writers)) >= count:
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=0)
        for fold, (_, members) in enumerate(splitter.split(cases, cases, writers)):
            folds[members] = fold
    if any(len(set(cases[folds == fold])) < 2 for fold in range(count)):
        raise PostlensError(
            "Too few authors wrote these posts to test on people that the head has not met. "
            "Add cases and other posts from more authors."
        )
    return folds


def how_split(labelled: LabelledPosts) -> str:
    by_author = any(post.author for post in labelled.posts)
    return "split by author" if by_author else "split by post, as no authors were given"
