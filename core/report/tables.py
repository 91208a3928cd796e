"""Results as rows of plain text, which each page and report escapes in its own way."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from postlens.core.evaluation.results import Comparison, Results
from postlens.core.evaluation.subgroups import GroupResult, overall
from postlens.core.evaluation.workload import workload
from postlens.core.heads.versions import Change, own_data_notes
from postlens.core.report import wording
from postlens.models.bundle import Bundle
from postlens.models.heads import Head

_METRICS = {
    "auroc": "AUROC: a case outscores another post",
    "auprc": "AUPRC: precision, over all thresholds",
    "accuracy": "Accuracy: posts called rightly",
    "f1": "F1: found and right, in balance",
    "mcc": "MCC: flags agree with labels",
    "brier": "Brier: error in scores (lower is better)",
    "ece": "ECE: gap from the true share (lower is better)",
    "macro_precision": "Precision, each level alike (macro)",
    "macro_recall": "Recall, each level alike (macro)",
    "macro_f1": "F1, each level alike (macro)",
    "weighted_precision": "Precision, weighted by posts",
    "weighted_recall": "Recall, weighted by posts",
    "weighted_f1": "F1, weighted by posts",
    "quadratic_kappa": "Quadratic kappa: near misses count",
}
_RESULT_COLUMNS = ("Posts", "Cases", "Cases found", "Other posts flagged", "AUROC")


class Listing(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def overview(bundle: Bundle) -> Listing:
    rows = [
        (head.card.title, name, f"{head.threshold:.3g}", *_result_cells(overall(head)))
        for name, head in bundle.heads.items()
    ]
    return Listing(("Head", "Name", "Threshold", *_RESULT_COLUMNS), rows)


def metrics(comparisons: dict[str, Comparison], posts: int) -> Listing:
    rows = [
        (title, wording.with_interval(row.head), f"{row.tfidf:z.3f}", f"{row.constant:z.3f}")
        for name, title in _METRICS.items()
        if (row := comparisons.get(name))
    ]
    return Listing((f"Measure, on {posts:,} posts", "This head", "Word counts", "Constant"), rows)


def subgroups(results: Results) -> list[Listing]:
    ways = {"Length": results.by_length, "Source or group": results.by_source}
    return [
        Listing((way, *_RESULT_COLUMNS), [(group.name, *_result_cells(group)) for group in groups])
        for way, groups in ways.items()
    ]


def workloads(now: Head, proposed: Head, prevalence: float) -> Listing:
    loads = [vars(workload(head, prevalence)) for head in (now, proposed)]
    titles = {
        "flags": "Flagged for reading",
        "found": "True cases found",
        "missed": "Cases missed",
        "false_alarms": "False alarms",
    }
    rows = [
        (title, *(wording.count_with_interval(load[name]) for load in loads))
        for name, title in titles.items()
    ]
    thresholds = (f"Now, at {now.threshold:.3g}", f"Proposed, at {proposed.threshold:.3g}")
    return Listing(("In every 1,000 posts", *thresholds), rows)


def about(bundle: Bundle, name: str) -> Listing:
    card = bundle.head(name).card
    facts = {
        "Name in files and commands": name,
        "A case is a post": card.meaning,
        "Levels": ", ".join(card.levels),
        "Data": card.data,
        "Labelled by": card.labelled_by,
        "Licence": card.licence,
        "Validation": wording.validation_status(bundle, name),
        "Caution": card.caveat,
        "Fitted here": " ".join(own_data_notes(bundle, name)),
    }
    return Listing(("About this head", ""), [fact for fact in facts.items() if fact[1]])


def probes(bundle: Bundle, name: str | None = None) -> Listing:
    """Tests for the failures that AUROC hides, for one head or all. Missed goals come first."""
    chosen = [probe for probe in bundle.reports.get("probes", []) if name in (None, probe["head"])]
    rows = [
        (probe["probe"], probe["head"], f"{probe['value']:z.3f}", f"{probe['n']:,}", _goal(probe))
        for probe in sorted(chosen, key=lambda probe: probe["met"] is not False)
    ]
    return Listing(("Test", "Head", "Result", "Posts", "Goal"), rows)


def missed_goals(bundle: Bundle, name: str) -> int:
    tried = bundle.reports.get("probes", [])
    return sum(probe["head"] == name and probe["met"] is False for probe in tried)


def evidence(bundle: Bundle) -> list[tuple[Listing, str]]:
    """Whatever has been measured of the explanations, each table with how to read it."""
    measured, found = bundle.reports.get("evidence", {}), []
    if measured.get("faithfulness"):
        found.append((_faithfulness(measured["faithfulness"]), wording.FAITHFULNESS))
    if measured.get("rationales"):
        found.append((_rationales(measured["rationales"]), wording.RATIONALES))
    return found


def changes(history: Sequence[Change]) -> Listing:
    """Newest first."""
    rows = [
        (
            str(change.number),
            f"{datetime.fromisoformat(change.when):%Y-%m-%d %H:%M} UTC",
            change.who,
            change.summary,
            change.bundle_version,
        )
        for change in reversed(history)
    ]
    return Listing(("Version", "When", "Who", "Change", "Bundle"), rows)


def _result_cells(result: GroupResult) -> tuple[str, ...]:
    return (
        f"{result.posts:,}",
        f"{result.cases:,}",
        wording.share_with_interval(result.sensitivity),
        wording.share_with_interval(result.false_alarms),
        wording.TOO_FEW if result.auroc is None else f"{result.auroc:.3f}",
    )


def _goal(probe: dict[str, Any]) -> str:
    if probe["goal"] is None:
        return f"None set; {probe['better']} is better"
    bound = "at most" if probe["better"] == "lower" else "at least"
    return f"{'Met' if probe['met'] else 'Missed'}: {bound} {probe['goal']:g}"


def _faithfulness(measured: dict[str, Any]) -> Listing:
    figures = [(kind, top) for kind in ("comprehensiveness", "sufficiency") for top in ("10", "20")]
    rows = [
        (method["method"], *(f"{method[kind][top]:z.2f}" for kind, top in figures))
        for method in measured["methods"]
    ]
    first = f"Method, on {measured['posts']:,} posts with the {measured['head']} head"
    edits = ("Top 10% deleted", "Top 20% deleted", "Only top 10% kept", "Only top 20% kept")
    return Listing((first, *edits), rows)


def _rationales(measured: list[dict[str, Any]]) -> Listing:
    rows = [
        (
            row["head"],
            row["method"],
            f"{row['posts']:,}",
            f"{row['auroc']:.3f}",
            f"{row['average_precision']:.3f}",
        )
        for row in measured
    ]
    return Listing(("Head", "Words ranked by", "Posts", "AUROC", "Average precision"), rows)
