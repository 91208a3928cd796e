"""One method through one sequence of tasks, measured after each."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from torch.nn.utils import parameters_to_vector

from postlens.core.data.examples import Split
from postlens.core.evaluation.metrics import auroc, binary_metrics
from postlens.core.evaluation.thresholds import threshold_for_best_f1
from postlens.core.experiments.continual.agem import Agem
from postlens.core.experiments.continual.ewc import Ewc
from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Learner
from postlens.core.experiments.continual.lwf import Lwf
from postlens.core.experiments.continual.mh_freeze import MhFreeze
from postlens.core.experiments.continual.replay import Replay
from postlens.core.experiments.continual.si import SynapticIntelligence
from postlens.core.experiments.presets import Settings
from postlens.core.experiments.sample import HELD_OUT, Task
from postlens.core.experiments.workbench import Workbench, post_vectors
from postlens.core.training.head_fitting import calibrate

METHODS: dict[str, type[FineTune]] = {
    "mh-freeze": MhFreeze,
    "finetune": FineTune,
    "ewc": Ewc,
    "si": SynapticIntelligence,
    "lwf": Lwf,
    "er": Replay,
    "agem": Agem,
}
FALSE_ALARMS = np.linspace(0, 1, 21) ** 2  # where ROC curves are kept

_PROBE_POSTS = 300


@dataclass(frozen=True)
class Plan:
    sequence: tuple[str, ...]
    network: Settings
    method: str = "mh-freeze"
    options: Settings = field(default_factory=dict)
    one_head: bool = False  # for all tasks, as in the paper's fine-tuning
    every_stage: bool = False  # fill the whole matrix, not only its diagonal and last row


class Decision(NamedTuple):
    """A head's calibration and threshold, set when its task is learnt and never again."""

    slope: float
    offset: float
    threshold: float

    @classmethod
    def fit(cls, logits: np.ndarray, labels: np.ndarray) -> "Decision":
        (slope,), offsets = calibrate(np.c_[np.zeros_like(logits), logits][None], labels)
        calibrated = cls(slope, offsets[1] - offsets[0], 0.5)
        threshold = threshold_for_best_f1(labels, calibrated.scores(logits))
        return calibrated._replace(threshold=threshold)

    def scores(self, logits: np.ndarray) -> np.ndarray:
        scores: np.ndarray = expit(self.slope * logits + self.offset)
        return scores


class Examiner:
    """Measures a learner as it is now. It reads posts again only if the shared weights moved."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self._weights = learner, learner.shared_weights()
        self._vectors: dict[bytes, torch.Tensor] = {}

    @torch.no_grad()
    def logits(self, task: Task, split: Split, head: int) -> np.ndarray:
        logits: np.ndarray = self._learner.heads(self._read(task.rows[split])).double().numpy()
        return logits[:, head]

    def probe(self, task: Task) -> float:
        """A task that is still to come has no head, so a throwaway linear one stands in."""
        rows, labels = task.rows["train"][:_PROBE_POSTS], task.labels["train"][:_PROBE_POSTS]
        fitted = LogisticRegression(C=0.1, max_iter=500).fit(self._read(rows).numpy(), labels)
        tested = fitted.decision_function(self._read(task.rows["test"]).numpy())
        return auroc(task.labels["test"], tested)

    def _read(self, rows: np.ndarray) -> torch.Tensor:
        if not torch.equal(weights := self._learner.shared_weights(), self._weights):
            self._weights, self._vectors = weights, {}
        if (key := rows.tobytes()) not in self._vectors:
            self._vectors[key] = self._learner.vectors(rows)
        return self._vectors[key]


def run(bench: Workbench, plan: Plan, seed: int) -> dict[str, Any]:
    schedule = Schedule(bench.scale.epochs)

    def follow() -> dict[str, Any]:
        learner, tasks = _start(bench, plan, seed)
        return learn_sequence(
            METHODS[plan.method](learner, schedule, seed, **plan.options), tasks, plan
        )

    settings = {"plan": asdict(plan), "schedule": schedule, "seed": seed}
    measured: dict[str, Any] = bench.stored(f"{plan.method}, seed {seed}", settings, follow)
    return measured


def untrained(bench: Workbench, plan: Plan, seed: int) -> np.ndarray:
    """Each task's probe on the network that every method starts from."""

    def probe() -> list[float]:
        learner, tasks = _start(bench, plan, seed)
        return list(map(Examiner(learner).probe, tasks))

    settings = {"untrained": plan.network, "sequence": plan.sequence, "seed": seed}
    return np.array(bench.stored(f"untrained, seed {seed}", settings, probe))


def learn_sequence(method: FineTune, tasks: Sequence[Task], plan: Plan) -> dict[str, Any]:
    learner, examiner = method.learner, Examiner(method.learner)
    heads = [0 if plan.one_head else index for index in range(len(tasks))]
    decisions: list[Decision] = []
    matrix = np.full((len(tasks), len(tasks)), np.nan)
    updated, seconds = [], []

    def scores(index: int, split: Split) -> np.ndarray:
        return decisions[index].scores(examiner.logits(tasks[index], split, heads[index]))

    for stage, (task, head) in enumerate(zip(tasks, heads, strict=True)):
        before, start = parameters_to_vector(learner.parameters()).detach(), time.process_time()
        method.learn(task, head)
        seconds.append(time.process_time() - start)
        updated.append(int((parameters_to_vector(learner.parameters()) != before).sum()))
        logits = examiner.logits(task, "validation", head)
        decisions.append(Decision.fit(logits, task.labels["validation"]))
        for index, other in enumerate(tasks):
            if not (plan.every_stage or stage in (index, len(tasks) - 1)):
                continue
            matrix[stage, index] = (
                auroc(other.labels["test"], scores(index, "test"))
                if index <= stage
                else examiner.probe(other)
            )
    final: dict[str, Any] = {
        split: {
            task.name: binary_metrics(task.labels[split], scores(i, split), decisions[i].threshold)
            for i, task in enumerate(tasks)
        }
        for split in HELD_OUT
    }
    curves = {
        task.name: _roc(task.labels["test"], scores(i, "test")) for i, task in enumerate(tasks)
    }
    return final | {
        "matrix": matrix.tolist(),
        "updated": updated,
        "seconds": seconds,
        "roc": curves,
    }


def _start(bench: Workbench, plan: Plan, seed: int) -> tuple[Learner, list[Task]]:
    tasks = [_binary(bench.task(head, bench.scale.train)) for head in plan.sequence]
    network = bench.network(plan.network, seed)
    width = sum(network.block_widths.values())
    read = partial(post_vectors, bench.data_for(plan.network))
    return Learner(network, read, width, len(tasks)), tasks


def _binary(task: Task) -> Task:
    """Only depression has levels, and for it a case is moderate or worse."""
    return Task(task.name, task.rows, {s: labels.clip(max=1) for s, labels in task.labels.items()})


def _roc(labels: np.ndarray, scores: np.ndarray) -> list[float]:
    false_alarms, found, _ = roc_curve(labels, scores)
    return [float(value) for value in np.interp(FALSE_ALARMS, false_alarms, found)]
