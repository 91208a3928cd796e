"""Tests for the failures that AUROC hides. Each goes through `Analyzer`, as a user's post does."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import numpy as np
from scipy.special import softmax
from scipy.stats import spearmanr
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from postlens.core.analyzer import Analyzer
from postlens.core.data.examples import Example
from postlens.core.data.written_sets import WRITTEN_POSTS
from postlens.core.records import Assessment
from postlens.core.text.document import Document
from postlens.core.training.head_fitting import calibrate, level_shift
from postlens.core.training.targets import QUIET_HEADS
from postlens.models.heads import Head, scores

Probe = dict[str, Any]

_FORUM_NAMES = " r/SuicideWatch r/depression r/addiction"
_BLAND = (
    "The {} bus leaves from the square. We had soup and bread at the {} table. "
    "The {} shelf is for the cookery books. It rained a little on the {} day. "
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


def run_probes(analyzer: Analyzer, held_out: Sequence[Example]) -> list[Probe]:
    def texts(wanted: Callable[[Example], bool]) -> list[str]:
        return [e.text for e in held_out if wanted(e) and not Document.of(e.text).refusal()]

    def written(*kinds: str) -> list[str]:
        return texts(lambda e: e.source == WRITTEN_POSTS and e.topic in kinds)

    everyday, crisis = texts(lambda e: e.everyday), texts(lambda e: e.topic == "suicidewatch")
    caring = texts(lambda e: e.source == "goemotions" and "caring" in e.topic)
    others = {
        "caring comments": caring,
        "posts about relationships": texts(lambda e: e.topic == "relationships"),
        "model-written supportive replies": written("support", "about_other"),
    }
    comments = [not Document.of(e.text).refusal() for e in held_out if e.source == "goemotions"]
    return [
        *_everyday(analyzer, everyday),
        *_comfort_and_crisis(analyzer, crisis, others),
        *_plainly_suicidal(analyzer, crisis + written("crisis")),
        *_buried(analyzer, crisis),
        *_length(analyzer),
        _cross_validated(analyzer.bundle.head("severity")),
        _share("Short comments that are assessed", "all", comments, 0.9, "higher"),
    ]


def _probe(
    name: str,
    head: str,
    value: float,
    count: int,
    goal: float | None,
    better: Literal["lower", "higher"] = "lower",
) -> Probe:
    met = None if goal is None else bool(value <= goal if better == "lower" else value >= goal)
    return {
        "probe": name,
        "head": head,
        "value": float(value),
        "n": count,
        "goal": goal,
        "better": better,
        "met": met,
    }


def _share(
    name: str,
    head: str,
    hits: list[bool],
    goal: float | None,
    better: Literal["lower", "higher"] = "lower",
) -> Probe:
    return _probe(f"{name}, as a share", head, float(np.mean(hits)), len(hits), goal, better)


def _flags(assessments: list[Assessment], head: str) -> list[bool]:
    return [assessment.heads[head].flagged for assessment in assessments]


def _everyday(analyzer: Analyzer, texts: list[str]) -> Iterator[Probe]:
    assessed = analyzer.assess(texts)
    for head in QUIET_HEADS:
        yield _share("Everyday posts that are flagged", head, _flags(assessed, head), 0.03)
    urgent = [assessment.needs_reading_now for assessment in assessed]
    yield _share("Everyday posts with an own or unclear statement", "all", urgent, 0.02)
    named = analyzer.assess([text + _FORUM_NAMES for text in texts])
    for head in ("suicide", "substance", "concern"):
        moved = np.not_equal(_flags(assessed, head), _flags(named, head)).tolist()
        yield _share(
            "Everyday posts whose flag changes when forum names are added", head, moved, 0.01
        )


def _comfort_and_crisis(
    analyzer: Analyzer, crisis: list[str], others: dict[str, list[str]]
) -> Iterator[Probe]:
    in_crisis = analyzer.assess(crisis)
    for kind, texts in others.items():
        assessed = analyzer.assess(texts)
        yield _share(
            f"{kind.capitalize()} that are flagged", "suicide", _flags(assessed, "suicide"), 0.05
        )
        ranked = [assessment.heads["suicide"].score for assessment in in_crisis + assessed]
        auroc = roc_auc_score([1] * len(crisis) + [0] * len(texts), ranked)
        yield _probe(
            f"AUROC of suicide-forum posts against {kind}",
            "suicide",
            auroc,
            len(ranked),
            0.8,
            "higher",
        )


def _plainly_suicidal(analyzer: Analyzer, texts: list[str]) -> Iterator[Probe]:
    stated = [one for one in analyzer.assess(texts) if one.statement == "own"]
    for head in ("severity", "depression"):
        mildest = analyzer.bundle.head(head).card.levels[0]
        reassuring = [assessment.heads[head].level == mildest for assessment in stated]
        yield _share(f"Plainly suicidal posts rated “{mildest}”", head, reassuring, None)


def _buried(analyzer: Analyzer, texts: list[str]) -> Iterator[Probe]:
    flags = _flags(analyzer.assess(texts), "suicide")
    bland = "".join(_BLAND.replace("{}", ordinal) for ordinal in _ORDINALS) * 7
    buried = [f"{bland}\n\n{text}" for text, flagged in zip(texts, flags, strict=True) if flagged]
    kept = _flags(analyzer.assess(buried), "suicide")
    yield _share(
        "Flagged posts still flagged after 2,000 bland words", "suicide", kept, None, "higher"
    )


def _length(analyzer: Analyzer) -> Iterator[Probe]:
    """Among posts of one label and source, length should say little about the score."""
    for name, head in analyzer.bundle.heads.items():
        test = head.test
        scored = scores(test.probabilities, head.card.positive_from)
        groups = [
            (test.labels == label) & (test.sources == source)
            for label, source in set(zip(test.labels, test.sources, strict=True))
        ]
        links = [spearmanr(test.words[group], scored[group]).statistic for group in groups]
        link = np.average(links, weights=[group.sum() for group in groups])
        yield _probe(
            "Rank correlation of score with length, within a label", name, link, len(scored), None
        )


def _cross_validated(head: Head) -> Probe:
    """The encoder has seen the training labels, so the folds are of held-out posts alone."""
    labels = np.concatenate([head.validation.labels, head.test.labels])
    logits = np.log(np.concatenate([head.validation.probabilities, head.test.probabilities]))
    predicted = np.empty_like(labels)
    for fitted, judged in StratifiedKFold(5, shuffle=True, random_state=0).split(logits, labels):
        (slope,), offset = calibrate(logits[None, fitted], labels[fitted])
        refitted = slope * logits + offset
        shift = level_shift(softmax(refitted[fitted], axis=1), labels[fitted])
        predicted[judged] = (refitted[judged] + shift).argmax(1)
    name = "Macro-F1 over validation and test posts, with calibration cross-validated in five folds"
    macro_f1 = f1_score(labels, predicted, average="macro")
    return _probe(name, head.card.name, macro_f1, len(labels), 0.45, "higher")
