"""CNSGL's experiments: the seven methods side by side, and its ablations and sweeps."""

from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from postlens.core.experiments.continual import protocol, transfer
from postlens.core.experiments.continual.names import METHOD_TITLES, METRIC_TITLES
from postlens.core.experiments.continual.protocol import Plan
from postlens.core.experiments.presets import CNSGL, CNSGL_PAPER, Settings
from postlens.core.experiments.results import Figures, Result, Table, by_seed
from postlens.core.experiments.sample import HELD_OUT
from postlens.core.experiments.workbench import Workbench

SEQUENCE = ("substance", "stress", "suicide", "distress", "depression", "concern")
DELTAS = (0.0, 0.05, 0.1, 0.2)

# Each method's candidates. A quick run takes the middle one.
_OPTIONS: dict[str, list[Settings]] = {
    "ewc": [{"strength": strength} for strength in (10.0, 300.0, 10_000.0)],
    "si": [{"strength": strength} for strength in (0.1, 1.0, 10.0)],
    "lwf": [{"strength": strength} for strength in (0.1, 0.3, 1.0)],
    "er": [{"memory": 300, "ratio": ratio} for ratio in (0.25, 0.5)],
}
_SUMMARY = {
    "auroc": "Mean AUROC",
    "forgetting": "Forgetting",
    "backward_transfer": "Backward transfer",
    "forward_transfer": "Forward transfer",
    "parameters_updated": "Parameters updated",
    "seconds": "CPU seconds",
}

Run = dict[str, Any]


def compare_methods(
    bench: Workbench, sequence: tuple[str, ...], network: Settings, tune: bool
) -> Result:
    base = Plan(sequence, network)
    options = {method: _choose(bench, base, method, tune) for method in _OPTIONS}
    options["agem"] = options["er"]
    summaries, details, by_method = {}, {}, {}
    for method, title in METHOD_TITLES.items():
        plan = replace(base, method=method, options=options.get(method, {}), every_stage=True)
        runs = by_method[title] = _runs(bench, plan)
        starts = [protocol.untrained(bench, plan, seed) for seed in bench.seeds]
        summary = by_seed([_summary(*pair) for pair in zip(runs, starts, strict=True)])
        summaries[title] = {_SUMMARY[name]: values for name, values in summary.items()}
        details[method] = _details(plan, runs, summary)
    tables = {
        "summary": Table(
            "Seven methods, after the last task",
            "On test posts. Forgetting and transfer are in AUROC. Parameters are those that "
            "changed, for each task after the first. Time is for learning all the tasks.",
            "Method",
            summaries,
        )
    }
    for task in sequence:
        rows = {
            title: by_seed([_titled(run["test"][task]) for run in runs])
            for title, runs in by_method.items()
        }
        note = "On test posts, with the calibration and threshold set when the task was learnt."
        tables[task] = Table(f"{task}, after the last task", note, "Method", rows)
    false_alarms = protocol.FALSE_ALARMS.tolist()
    extras = {"tasks": list(sequence), "false_alarms": false_alarms, "methods": details}
    return Result("continual", _method(bench, sequence), tables, extras)


def cnsgl(bench: Workbench, sequence: tuple[str, ...]) -> Result:
    ours = Plan(sequence, CNSGL)
    parts = {
        "The paper's form": replace(ours, network=CNSGL_PAPER),
        "Our form": ours,
        "Ours, no tags or PMI edges": replace(ours, network=CNSGL | {"tag_nodes": False}),
        "Ours, no GCN": replace(ours, network=CNSGL | {"gcn": False}),
        "Ours, no Transformer pooler": replace(ours, network=CNSGL | {"cls_pooler": False}),
        "Ours, no continual learning (one head)": replace(ours, method="finetune", one_head=True),
    }
    freezing = {"Task 1": ours} | {
        f"Task {task}": replace(ours, options={"freeze_after": task}) for task in (2, 3)
    }
    deltas = {f"{delta:g}": replace(ours, network=CNSGL | {"delta": delta}) for delta in DELTAS}
    note = "The mean of the tasks, after the last one."
    tables: dict[str, Table] = {
        split: Table(f"CNSGL by part, {split} posts", note, "Network", _means(bench, parts, split))
        for split in HELD_OUT
    }
    tables["freezing"] = Table(
        "When to freeze, test posts", note, "Frozen after", _means(bench, freezing, "test")
    )
    rows = _means(bench, deltas, "validation")
    for name, plan in deltas.items():
        rows[name]["Edges"] = [_edges(bench, plan.network)] * len(bench.seeds)
    tables["delta"] = Table("The PMI threshold, validation posts", note, "δ", rows)
    return Result("cnsgl", _method(bench, sequence), tables)


def _choose(bench: Workbench, base: Plan, method: str, tune: bool) -> Settings:
    """By the first seed's mean validation AUROC after the last task."""
    candidates = _OPTIONS[method]
    if not tune:
        return candidates[len(candidates) // 2]

    def merit(options: Settings) -> float:
        run = protocol.run(bench, replace(base, method=method, options=options), 0)
        return _mean_of_tasks(run["validation"])["auroc"]

    return max(candidates, key=merit)


def _runs(bench: Workbench, plan: Plan) -> list[Run]:
    return [protocol.run(bench, plan, seed) for seed in bench.seeds]


def _summary(run: Run, untrained: np.ndarray) -> dict[str, float]:
    matrix = np.array(run["matrix"])
    return {
        "auroc": float(matrix[-1].mean()),
        "forgetting": transfer.forgetting(matrix),
        "backward_transfer": transfer.backward_transfer(matrix),
        "forward_transfer": transfer.forward_transfer(matrix, untrained),
        "parameters_updated": round(fmean(run["updated"][1:])),
        "seconds": sum(run["seconds"]),
    }


def _details(plan: Plan, runs: list[Run], summary: Figures) -> dict[str, Any]:
    """Means over the seeds, as plain numbers, and each seed's summary."""
    matrices = np.array([run["matrix"] for run in runs])
    return {name: fmean(values) for name, values in summary.items()} | {
        "by_seed": summary,
        "options": plan.options,
        "tasks": {task: _mean([run["test"][task] for run in runs]) for task in plan.sequence},
        "progress": [float(matrices[:, i, : i + 1].mean()) for i in range(len(plan.sequence))],
        "matrix": matrices.mean(0).tolist(),
        "matrix_spread": matrices.std(0, ddof=1).tolist(),
        "roc": {
            task: np.mean([run["roc"][task] for run in runs], 0).round(3).tolist()
            for task in plan.sequence
        },
    }


def _means(bench: Workbench, plans: dict[str, Plan], split: str) -> dict[str, Figures]:
    def figures(run: Run) -> dict[str, float]:
        change = transfer.backward_transfer(np.array(run["matrix"]))
        tested = {_SUMMARY["backward_transfer"]: change} if split == "test" else {}
        return _titled(_mean_of_tasks(run[split])) | tested

    return {name: by_seed(list(map(figures, _runs(bench, plan)))) for name, plan in plans.items()}


def _edges(bench: Workbench, network: Settings) -> int:
    def count() -> int:
        steps = bench.pmi(network["delta"], network["paper_pmi"]).steps()
        return sum(bool(step.supported) for step in steps)

    return int(bench.stored("PMI edges", {"edges": network}, count))


def _mean_of_tasks(by_task: dict[str, dict[str, float]]) -> dict[str, float]:
    return _mean(list(by_task.values()))


def _mean(measured: list[dict[str, float]]) -> dict[str, float]:
    return {name: fmean(values) for name, values in by_seed(measured).items()}


def _titled(metrics: dict[str, float]) -> dict[str, float]:
    return {title: metrics[name] for name, title in METRIC_TITLES.items()}


def _method(bench: Workbench, sequence: tuple[str, ...]) -> str:
    return (
        f"Each task in turn for {bench.scale.epochs} epochs of balanced batches, on the unadapted "
        f"encoder. {bench.method(sequence, bench.scale.train)}"
    )
