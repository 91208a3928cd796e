"""Each method on a network small enough to solve on paper."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from torch import nn

from postlens.core.data.examples import SPLITS
from postlens.core.experiments.continual import transfer
from postlens.core.experiments.continual.agem import Agem, project
from postlens.core.experiments.continual.ewc import Ewc
from postlens.core.experiments.continual.finetune import FineTune, Schedule
from postlens.core.experiments.continual.learner import Batch, Learner, balanced_batches
from postlens.core.experiments.continual.lwf import Lwf, distillation_loss
from postlens.core.experiments.continual.memory import Memory
from postlens.core.experiments.continual.mh_freeze import MhFreeze
from postlens.core.experiments.continual.protocol import METHODS, Plan, learn_sequence
from postlens.core.experiments.continual.replay import Replay
from postlens.core.experiments.continual.si import STABILISER, SynapticIntelligence
from postlens.core.experiments.sample import Task

SCHEDULE = Schedule(epochs=8, batch_posts=16, learning_rate=0.1)
POINTS = torch.randn(200, 2, generator=torch.Generator().manual_seed(0))


def task_of(name, rows, labels):
    return Task(
        name, dict.fromkeys(SPLITS, np.array(rows)), dict.fromkeys(SPLITS, np.array(labels))
    )


# One shared number cannot carry both coordinates, so the second task pushes out the first.
TASKS = [
    task_of("x", range(100), (POINTS[:100, 0] > 0).long().tolist()),
    task_of("y", range(100, 200), (POINTS[100:, 1] > 0).long().tolist()),
]


def learner_of(points=POINTS, shared=(0.5, 0.5)):
    """Every head's logit is shared · point."""
    network = nn.Linear(2, 1, bias=False)
    learner = Learner(network, lambda layers, rows: layers(points[rows]), 1, 2)
    network.weight.data = torch.tensor([shared])
    nn.init.ones_(learner.heads.weight)
    nn.init.zeros_(learner.heads.bias)
    return learner


def batch_of(row, label, head):
    return Batch(np.array([row]), np.array([label]), np.array([head]))


def run(method, schedule=SCHEDULE, **options):
    plan = Plan(("x", "y"), {}, every_stage=True)
    return learn_sequence(METHODS[method](learner_of(), schedule, 0, **options), TASKS, plan)


def forgetting(method, **options):
    return transfer.forgetting(np.array(run(method, **options)["matrix"]))


def test_fine_tuning_learns_the_new_task_and_loses_the_old():
    to_convergence = Schedule(epochs=24, batch_posts=16, learning_rate=0.1)
    (first, _), (old, new) = run("finetune", to_convergence)["matrix"]
    assert min(first, new) > 0.95
    assert old < 0.7


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("ewc", {"strength": 1000}),
        ("si", {"strength": 100}),
        ("lwf", {"strength": 10}),
        ("er", {"memory": 40, "ratio": 2}),
        ("agem", {"memory": 80, "ratio": 4}),
    ],
)
def test_each_guard_forgets_less_than_fine_tuning(method, options):
    assert forgetting(method, **options) < forgetting("finetune") - 0.1


@pytest.mark.parametrize("method", ["ewc", "si", "lwf"])
def test_a_penalty_of_no_strength_is_fine_tuning(method):
    assert run(method, strength=0)["matrix"] == run("finetune")["matrix"]


def test_mh_freeze_moves_one_head_and_forgets_nothing():
    assert run("mh-freeze")["updated"] == [4, 2]
    assert forgetting("mh-freeze") == 0


def test_freezing_after_the_last_task_is_fine_tuning():
    frozen, tuned = MhFreeze(learner_of(), SCHEDULE, 0, 2), FineTune(learner_of(), SCHEDULE, 0)
    for head, task in enumerate(TASKS):
        frozen.learn(task, head)
        tuned.learn(task, head)
    assert torch.equal(frozen.learner.shared_weights(), tuned.learner.shared_weights())


def test_ewc_pulls_each_weight_back_by_its_fisher_information():
    # At a logit of 0, p(1 − p) is 1/4, so the information is the mean of x² / 4.
    learner = learner_of(torch.tensor([[2.0, 0], [4, 2], [0, 0]]), shared=(0.0, 0.0))
    method, task = Ewc(learner, SCHEDULE, 0, strength=2), task_of("a", [0, 1], [0, 1])
    assert method.fisher(task, 0).tolist() == [2.5, 0.5]
    method.after_task(task, 0)
    learner.network.weight.data += 1
    method.backward(batch_of(2, 1, 1))  # a point at the origin adds no gradient of its own
    assert learner.shared_gradient().tolist() == [5, 1]


def test_si_credits_a_weight_with_gradient_times_distance():
    learner = learner_of(torch.tensor([[2.0, 0], [0, 0]]), shared=(0.0, 0.0))
    method = SynapticIntelligence(learner, SCHEDULE, 0, strength=3)
    method.backward(batch_of(0, 1, 0))  # the gradient is (p − 1) x = (−1, 0)
    learner.network.weight.data += 0.5
    method.after_step()
    method.after_task(TASKS[0], 0)
    importance = 0.5 / (0.25 + STABILISER)
    assert method.importance.tolist() == pytest.approx([importance, 0])
    learner.zero_grad()
    learner.network.weight.data += 1
    method.after_step()
    method.backward(batch_of(1, 1, 1))
    assert learner.shared_gradient().tolist() == pytest.approx([2 * 3 * importance, 0])


def test_lwf_pulls_an_old_head_towards_its_old_answer():
    logits = torch.tensor([[0.0, 2 * np.log(3)]], requires_grad=True)
    distillation_loss(logits, torch.zeros(1, 2, dtype=logits.dtype)).backward()
    assert logits.grad[0].tolist() == pytest.approx([0, 2 * (0.75 - 0.5)])  # T (p − p_old)


def test_lwf_adds_nothing_until_the_network_moves():
    guarded, plain = Lwf(learner_of(), SCHEDULE, 0, 5), FineTune(learner_of(), SCHEDULE, 0)
    guarded.before_task(TASKS[1], 1)
    for method in (guarded, plain):
        method.backward(batch_of(100, 1, 1))
    assert torch.allclose(guarded.learner.shared_gradient(), plain.learner.shared_gradient())


def test_replay_averages_remembered_posts_into_the_batch():
    learner = learner_of(torch.tensor([[-3.0, 0], [3, 0], [0, 6]]), shared=(0.0, 0.0))
    method = Replay(learner, SCHEDULE, 0, memory=2, ratio=1)
    method.after_task(task_of("a", [0, 1], [0, 1]), 0)
    method.backward(batch_of(2, 1, 1))
    assert learner.shared_gradient().tolist() == pytest.approx([-1, -1])


def test_memory_keeps_its_size_and_balance():
    memory = Memory(40, np.random.default_rng(0))
    for head, task in enumerate(TASKS):
        memory.add(task, head)
        assert len(memory) == 40
    rows, labels, heads = memory.draw(1000)
    assert np.bincount(2 * heads + labels).tolist() == [10] * 4
    assert (POINTS[rows, heads] > 0).long().tolist() == labels.tolist()


def test_agem_removes_only_the_part_that_opposes_the_memory():
    learner = learner_of(torch.tensor([[-2.0, 0], [2, 0], [-2, 6]]), shared=(0.0, 0.0))
    method = Agem(learner, SCHEDULE, 0, memory=2, ratio=1)
    method.after_task(task_of("a", [0, 1], [0, 1]), 0)
    method.backward(batch_of(2, 1, 1))  # (1, −3), against the memory's (−1, 0)
    assert learner.shared_gradient().tolist() == [0, -3]


@given(arrays(float, (2, 5), elements=st.integers(-9, 9)))
def test_a_projected_gradient_never_opposes_the_memory(pair):
    gradient, remembered = torch.from_numpy(pair)
    projected = project(gradient, remembered)
    assert projected @ remembered >= -1e-9
    assert gradient @ remembered < 0 or torch.equal(projected, gradient)


def test_batches_are_half_positive_however_rare_that_is():
    task = task_of("rare", range(50), [1] + [0] * 49)
    batch = next(balanced_batches(task, 3, 10, np.random.default_rng(0)))
    assert batch.labels.sum() == 5
    assert set(batch.rows[batch.labels == 1]) == {0}


def test_forgetting_and_transfer():
    matrix = np.array([[0.8, 0.95, 0.5], [0.9, 0.8, 0.7], [0.6, 0.7, 0.9]])
    # A task's peak may come after it was learnt, but a probe from before does not count.
    assert transfer.forgetting(matrix) == pytest.approx((0.3 + 0.1) / 2)
    assert transfer.backward_transfer(matrix) == pytest.approx((-0.2 - 0.1) / 2)
    assert transfer.forward_transfer(matrix, np.array([0, 0.55, 0.6])) == pytest.approx(0.25)
