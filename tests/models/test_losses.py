import math

import pytest
import torch

from postlens.models.losses import contrastive_loss, fidelity_loss, label_loss, soft_labels


def test_soft_labels_follow_equation_13():
    assert soft_labels(torch.tensor([0, 2]), 4).tolist() == [
        pytest.approx([0.950219, 0.047309, 0.002355, 0.000117], abs=1e-6),
        pytest.approx([0.002249, 0.045177, 0.907397, 0.045177], abs=1e-6),
    ]


def test_a_far_level_costs_more_than_a_near_one_only_with_soft_labels():
    near_and_far, truth = 5 * torch.eye(4)[[1, 3]], torch.tensor([0, 0])
    near, far = label_loss(near_and_far, truth)
    assert near < far
    near, far = label_loss(near_and_far, truth, beta=None)
    assert near == pytest.approx(far)


def test_fidelity_is_squared_below_one_and_linear_above():
    loss = fidelity_loss(torch.zeros(2), torch.tensor([0.5, 3.0]))
    assert loss.item() == pytest.approx((0.125 + 2.5) / 2)


def test_contrastive_loss_of_two_twins_and_a_stranger():
    losses = contrastive_loss(torch.eye(2)[[0, 0, 1]], torch.tensor([1, 1, 0]), temperature=0.5)
    assert losses.tolist() == pytest.approx([math.log(1 + math.exp(-2))] * 2 + [0])
