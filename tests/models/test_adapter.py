import torch
from torch import nn

from postlens.models.adapter import adapter_tensors, attach_adapter, merge_adapter


def test_merged_weights_compute_what_the_adapter_did():
    model, inputs = nn.Sequential(nn.Linear(5, 3)), torch.randn(2, 4, 5)
    weights = {name: tensor.numpy().copy() for name, tensor in model.state_dict().items()}
    before = model(inputs)
    attach_adapter(model, rank=2)
    assert torch.allclose(model(inputs), before)
    nn.init.normal_(model[0].up)

    merged = merge_adapter(weights, adapter_tensors(model))

    expected = inputs @ torch.tensor(merged["0.weight"]).T + torch.tensor(merged["0.bias"])
    assert torch.allclose(model(inputs), expected, atol=1e-2)
    assert not torch.allclose(before, expected, atol=1e-2)
