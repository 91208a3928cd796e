"""Adding a head by MH-Freeze: one new linear layer learns, and nothing else moves."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from postlens.core.errors import PostlensError
from postlens.core.heads.features import Progress, read_features
from postlens.core.heads.folds import assign_folds, how_split
from postlens.core.heads.labelled import LabelledPosts
from postlens.core.heads.versions import Proposal
from postlens.core.training.head_fitting import LabelledFeatures, fit_head
from postlens.models.bundle import Bundle
from postlens.models.heads import HeadCard

if TYPE_CHECKING:
    from postlens.core import Analyzer

PROOF_POSTS = 20

_SPLIT_OF_FOLD = np.array(["test", "validation", "train", "train", "train"])
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
_TAKEN = ("id", "status", "statement", "reason")  # a head's name is a column in scored files


def own_card(
    name: str,
    labelled: LabelledPosts,
    positive: Sequence[str],
    *,
    title: str = "",
    labelled_by: str = "",
    licence: str = "",
) -> HeadCard:
    return HeadCard(
        name=name,
        title=title.strip() or re.sub("[_-]", " ", name).capitalize(),
        meaning="labelled " + " or ".join(f"“{value.strip()}”" for value in positive),
        data=", ".join(labelled.files),
        labelled_by=labelled_by.strip() or "not recorded",
        licence=licence.strip() or "not recorded",
        caveat="It has met only the posts in its own files, and may misjudge other kinds.",
    )


def check_name(name: str, bundle: Bundle) -> None:
    if not _NAME.fullmatch(name):
        raise PostlensError(
            "A head's name starts with a letter and holds up to 40 letters, digits, "
            "hyphens and underscores. Try one like sleep_trouble."
        )
    if name.lower() in map(str.lower, (*bundle.heads, *_TAKEN)) or name.endswith("_flagged"):
        raise PostlensError(f"The name {name} is taken. Choose another.")


def propose_head(
    analyzer: "Analyzer",
    card: HeadCard,
    labelled: LabelledPosts,
    progress: Progress,
    sensitivity: float | None = None,
) -> Proposal:
    """The threshold finds `sensitivity` of the validation cases, or else gives the best F1."""
    from postlens.core import Analyzer

    check_name(card.name, analyzer.bundle)
    if sensitivity is not None and not 0 < sensitivity <= 1:
        raise PostlensError("Give the sensitivity as a share above 0, such as 0.9.")
    labelled.require_both_labels(card.positive_from)
    splits = _SPLIT_OF_FOLD[assign_folds(labelled, card.positive_from, len(_SPLIT_OF_FOLD))]
    features = read_features(analyzer, labelled.texts, progress)
    data = LabelledFeatures(features, labelled.labels, splits, labelled.words, labelled.groups)
    train, validation, test = (np.sum(splits == part) for part in ("train", "validation", "test"))
    proof = sorted(labelled.texts[: 2 * PROOF_POSTS], key=len)[:PROOF_POSTS]
    notes = (
        labelled.account,
        f"It learnt from {train:,} posts, was calibrated on {validation:,} and tested on "
        f"{test:,}, {how_split(labelled)}.",
        f"{len(proof)} posts were scored before and after it was added: "
        f"the other {len(analyzer.bundle.heads)} heads' scores were identical, bit for bit.",
    )
    head = fit_head(card, data, sensitivity=sensitivity)
    proposal = Proposal(head, f"Added the head {card.name}.", analyzer.bundle, notes)
    require_same_scores(analyzer, Analyzer(proposal.applied_to(analyzer.bundle)), proof)
    return proposal


def require_same_scores(before: "Analyzer", after: "Analyzer", texts: Sequence[str]) -> None:
    for old, new in zip(before.assess(texts), after.assess(texts), strict=True):
        if not old.heads.items() <= new.heads.items():
            raise PostlensError(
                "The new head changed another head's score, so it was not kept. "
                "This is a fault in Postlens: please report it."
            )
