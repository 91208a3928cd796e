"""Any Hugging Face encoder in float32: for adapting it, for a GPU, and for unusual encoders."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from postlens.models.adapter import merge_adapter


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def load_transformer(folder: Path) -> Any:
    from transformers import AutoModel, logging

    logging.disable_progress_bar()
    return AutoModel.from_pretrained(folder, dtype=torch.float32).eval()


def token_states(model: nn.Module, runs: Sequence[Sequence[int]], batch_tokens: int) -> Tensor:
    """The states of all tokens, in order. Runs of like length share a batch, to spare padding."""
    device = next(model.parameters()).device
    lengths = torch.tensor([len(run) for run in runs])
    starts = lengths.cumsum(0) - lengths
    states, places = [], []
    for batch in _batches(lengths.tolist(), batch_tokens):
        ids = pad_sequence([torch.tensor(runs[index]) for index in batch], batch_first=True)
        steps = torch.arange(ids.shape[1])
        real = steps < lengths[batch, None]
        output = model(input_ids=ids.to(device), attention_mask=real.to(device))
        states.append(output.last_hidden_state[real])
        places.append((starts[batch, None] + steps)[real])
    return torch.cat(states).index_select(0, torch.cat(places).argsort().to(device))


def _batches(lengths: list[int], batch_tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > batch_tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch


class FloatEncoder:
    def __init__(self, folder: Path, adapter: dict[str, np.ndarray]) -> None:
        model = load_transformer(folder)
        weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
        merged = merge_adapter(weights, adapter)
        model.load_state_dict({name: torch.from_numpy(array) for name, array in merged.items()})
        self._model = model.to(best_device())

    @torch.inference_mode()
    def __call__(self, runs: Sequence[Sequence[int]]) -> np.ndarray:
        return token_states(self._model, runs, batch_tokens=2048).cpu().numpy()
