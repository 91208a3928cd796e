"""Invented heads, bundles and labelled files."""

import csv
from itertools import product

import numpy as np
from scipy.special import softmax

from postlens.core.heads.labelled import LabelledPost, LabelledPosts
from postlens.models.bundle import Bundle
from postlens.models.heads import Head, HeadCard, HeldOut

LEVELS = ("minimal", "mild", "moderate", "severe")
HOSTILE = "<img src=//127.0.0.1:9/x onerror=alert(1)> *sigh* ![a](//127.0.0.1:9/y)"

_OPENINGS = ("Lately", "This week", "Once again", "Since March", "Most days", "To be honest")
_ENDINGS = ("and that is that", "as my sister knows", "which is new for me", "if you ask me")
_SLEEPLESS = ("I lie awake for hours", "I cannot fall asleep", "I wake at three every night")
_GARDENING = ("I water the tomatoes", "I have been pruning the roses", "I dig over the allotment")


def held_out(labels, scores, baseline=None):
    """A binary head's results, with these very scores."""
    scores = np.asarray(scores, float)
    baseline = scores if baseline is None else np.asarray(baseline, float)
    return HeldOut(
        np.asarray(labels),
        np.column_stack([1 - scores, scores]),
        np.column_stack([1 - baseline, baseline]),
        np.full(len(scores), 50),
        np.full(len(scores), "forum"),
    )


def calibrated(posts, levels, seed):
    """Labels drawn from the probabilities, so these are calibrated. The baseline is noisier."""
    random = np.random.default_rng(seed)
    logits = random.normal(0, 1.5, (posts, levels))
    probabilities = softmax(logits, 1)
    labels = (random.random((posts, 1)) > probabilities.cumsum(1)).sum(1)
    baseline = softmax(logits + random.normal(0, 3, logits.shape), 1)
    sources = random.choice(["north", "south"], posts)
    return HeldOut(labels, probabilities, baseline, random.integers(3, 400, posts), sources)


def invented_head(name="worry", levels=(), *, test=None, validation=None, threshold=0.5, **card):
    count = len(levels) or 2
    facts = {"title": name.title(), "meaning": f"labelled {name}", "data": "Invented"} | card
    return Head(
        card=HeadCard(
            name,
            **facts,
            labelled_by="dice",
            licence="CC0",
            levels=levels,
            positive_from=count // 2,
        ),
        weight=np.zeros((3, count)),
        term_weight=np.zeros((2, count)),
        bias=np.zeros(count),
        level_shift=np.zeros(count),
        threshold=threshold,
        validation=validation or calibrated(300, count, seed=1),
        test=test or calibrated(400, count, seed=2),
    )


def invented_bundle(*heads, **reports):
    heads = heads or (invented_head(), invented_head("mood", LEVELS))
    return Bundle({"name": "none"}, {head.card.name: head for head in heads}, {}, {}, reports)


def labelled_rows():
    """72 posts about sleep and 72 about gardening, by 24 authors in two teams."""
    rows = []
    for label, middles in (("Sleep", _SLEEPLESS), ("Garden", _GARDENING)):
        for place, parts in enumerate(product(_OPENINGS, middles, _ENDINGS)):
            author, team = f"writer{place % 24}", ("North", "South")[place % 2]
            text = "{} {}, {}.".format(*parts)
            rows.append({"text": text, "label": label, "author": author, "team": team})
    return rows


def invented_posts(labels=None):
    """The same rows, as read from a file. By default the posts about sleep are the cases."""
    rows = labelled_rows()
    labels = [row["label"] == "Sleep" for row in rows] if labels is None else labels
    posts = tuple(
        LabelledPost(row["text"], int(label), row["author"], row["team"])
        for row, label in zip(rows, labels, strict=True)
    )
    return LabelledPosts(posts, ("posts.csv",), {}, selected=False)


def write_rows(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
