"""A BERT encoder with int8 linear layers, on ONNX Runtime.

Every scale is fixed in advance and no run is padded, so a run's states are the same, bit for
bit, in any batch. The graph is written out here because exporting one takes longer than the
whole start-up may, and leaves the attention unfused.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, on import

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from postlens.models.adapter import merge_adapter
from postlens.models.bundle import Tensors

_FUSED = "com.microsoft"
_BATCH_TOKENS = 384  # keeps a batch in the processor's cache
_LARGEST_WEIGHT = 64  # 8-bit weights overflow on processors without VNNI


def supports_int8(folder: Path) -> bool:
    config = _config(folder)
    return (config["model_type"], config.get("hidden_act")) == ("bert", "gelu")


class Int8Encoder:
    """With `ranges` of None it stays in float32, and serves to measure them."""

    def __init__(
        self, folder: Path, adapter: Tensors, ranges: Tensors | None, threads: int | None = None
    ) -> None:
        stored = load_file(folder / "model.safetensors")
        named = {name.removeprefix("bert."): array for name, array in stored.items()}
        weights = merge_adapter(named, adapter)
        self._words = weights["embeddings.word_embeddings.weight"]
        self._places = (
            weights["embeddings.position_embeddings.weight"]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        graph = _Graph(weights, _config(folder), ranges)
        self._taps = graph.taps
        options = onnxruntime.SessionOptions()
        # A batch for each core beats all cores on each batch, and leaves no thread spinning.
        options.intra_op_num_threads = 1
        # Its further fusions swap in a slower layer norm.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        self._session = onnxruntime.InferenceSession(
            graph.serialized(), options, providers=["CPUExecutionProvider"]
        )
        self._threads = threads or os.cpu_count() or 1

    def __call__(self, runs: Sequence[Sequence[int]]) -> np.ndarray:
        """The states of all tokens, in order."""
        ends = np.cumsum([len(run) for run in runs])
        states = np.empty((ends[-1], self._words.shape[1]), np.float32)

        def encode(batch: list[int]) -> None:
            encoded = self._run(runs, batch)[0]
            states[ends[batch, None] + np.arange(-encoded.shape[1], 0)] = encoded

        with ThreadPoolExecutor(self._threads) as pool:
            list(pool.map(encode, _batches(runs)))
        return states

    def measure_ranges(self, runs: Sequence[Sequence[int]]) -> Tensors:
        """By linear layer, the lowest and highest value that each input channel takes."""
        seen: dict[str, list[np.ndarray]] = defaultdict(list)
        for batch in _batches(runs):
            for layer, values in zip(self._taps, self._run(runs, batch)[1:], strict=True):
                seen[layer] += [values.min((0, 1)), values.max((0, 1))]
        return {layer: np.stack([np.min(v, 0), np.max(v, 0)]) for layer, v in seen.items()}

    def _run(self, runs: Sequence[Sequence[int]], batch: list[int]) -> list[np.ndarray]:
        ids = np.array([runs[index] for index in batch])
        embedded = self._words[ids] + self._places[: ids.shape[1]]
        outputs: list[np.ndarray] = self._session.run(None, {"embedded": embedded})
        return outputs


def _config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
    return config


def _batches(runs: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for index, run in enumerate(runs):
        by_length[len(run)].append(index)
    for length, indices in sorted(by_length.items(), reverse=True):
        size = max(1, _BATCH_TOKENS // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


class _Graph:
    def __init__(self, weights: Tensors, config: dict[str, Any], ranges: Tensors | None) -> None:
        self._weights, self._config, self._ranges = weights, config, ranges
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self.taps: dict[str, str] = {}
        self._output = self._norm("embedded", "embeddings")
        for index in range(config["num_hidden_layers"]):
            self._output = self._block(self._output, f"encoder.layer.{index}")

    def serialized(self) -> bytes:
        def declare(name: str) -> Any:
            return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["run", "token", None])

        outputs = [declare(name) for name in (self._output, *self.taps.values())]
        graph = helper.make_graph(
            self._nodes, "encoder", [declare("embedded")], outputs, self._constants
        )
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=10)
        return bytes(model.SerializeToString())

    def _block(self, states: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        heads = self._config["num_attention_heads"]
        mixed = self._op(
            "MultiHeadAttention", *self._linear(states, *parts), domain=_FUSED, num_heads=heads
        )
        states = self._residual(mixed, states, f"{name}.attention.output")
        wide = self._op("Gelu", *self._linear(states, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._residual(wide, states, f"{name}.output")

    def _residual(self, change: str, states: str, name: str) -> str:
        return self._norm(self._op("Add", *self._linear(change, f"{name}.dense"), states), name)

    def _norm(self, states: str, name: str) -> str:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self._config["layer_norm_eps"]
        return self._op("LayerNormalization", states, gain, bias, epsilon=epsilon)

    def _linear(self, states: str, *layers: str) -> list[str]:
        """Apply each of `layers` to the same input."""
        pairs = [(self._weights[f"{n}.weight"], self._weights[f"{n}.bias"]) for n in layers]
        if self._ranges is None:
            self.taps[layers[0]] = states
            return [self._op("Add", self._op("MatMul", states, w.T), bias) for w, bias in pairs]

        # A few channels run ten times larger than the rest, and would take all 256 steps.
        # As in SmoothQuant (Xiao et al. 2023), they shrink and their weights grow to match.
        ranges = self._ranges[layers[0]]
        reach = np.abs(ranges).max(0)
        shrink = np.maximum(reach / np.quantile(reach, 0.98), 1).astype(np.float32) ** 0.85
        low, high = (ranges / shrink).min(), (ranges / shrink).max()
        step = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / step))
        quantized = self._op("QuantizeLinear", self._op("Mul", states, 1 / shrink), step, zero)
        outputs = []
        for weight, bias in pairs:
            grown = (weight * shrink).T
            steps = np.abs(grown).max(0) / _LARGEST_WEIGHT
            inputs = quantized, np.round(grown / steps).astype(np.int8), step, steps, zero, "", bias
            outputs.append(self._op("MatMulIntegerToFloat", *inputs, domain=_FUSED))
        return outputs

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
