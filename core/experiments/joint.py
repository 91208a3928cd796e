"""Train a preset on some heads at once, as the product is trained, and measure each head."""

from dataclasses import asdict, dataclass, field, replace

import numpy as np
from sklearn.metrics import silhouette_score

from postlens.core.data.examples import Split
from postlens.core.experiments.measuring import LEVEL_METRICS, Measured, measure
from postlens.core.experiments.presets import RECIPE, Settings
from postlens.core.experiments.results import Figures, by_seed
from postlens.core.experiments.sample import HELD_OUT, SEVERITY_SETS, Task
from postlens.core.experiments.word_vectors import with_most_words
from postlens.core.experiments.workbench import Workbench
from postlens.core.training.head_fitting import Linear
from postlens.core.training.shared_layers import Recipe, train_shared_layers


@dataclass(frozen=True)
class Variant:
    network: Settings
    recipe: Settings = field(default_factory=RECIPE.copy)
    most_words: int | None = None  # of a sentence, at the word level
    most_train: int | None = None  # posts of each head


@dataclass(frozen=True)
class Trained:
    task: Task
    classifier: Linear
    vectors: dict[Split, np.ndarray]  # of the held-out posts

    def measured(self) -> Measured:
        weight, bias = self.classifier
        measured = measure(self.task, {s: v @ weight + bias for s, v in self.vectors.items()})
        for split, vectors in self.vectors.items():
            parting = silhouette_score(vectors, self.task.labels[split], metric="cosine")
            measured[split]["silhouette"] = float(parting)
        return measured


def train(bench: Workbench, heads: tuple[str, ...], variant: Variant, seed: int) -> list[Trained]:
    tasks = [bench.task(head, variant.most_train) for head in heads]
    data = bench.data_for(variant.network)
    if variant.most_words:
        data = with_most_words(data, variant.most_words)
    rows = np.unique(np.concatenate([task.rows["train"] for task in tasks]))
    taught = replace(
        data,
        examples=[data.examples[row] for row in rows],
        windows=[data.windows[row] for row in rows],
    )
    network = bench.network(variant.network, seed)
    recipe = Recipe(heads=heads, epochs=bench.scale.epochs, seed=seed, **variant.recipe)
    classifiers = train_shared_layers(network, taught, recipe)
    return [
        Trained(
            task,
            classifiers[task.name],
            {split: data.features(network, task.rows[split].tolist()).dense for split in HELD_OUT},
        )
        for task in tasks
    ]


def run(
    bench: Workbench, heads: tuple[str, ...], variant: Variant, seed: int
) -> dict[str, Measured]:
    measured: dict[str, Measured] = bench.stored(
        f"{', '.join(heads)}, seed {seed}",
        {"heads": heads, "variant": asdict(variant), "seed": seed},
        lambda: {one.task.name: one.measured() for one in train(bench, heads, variant, seed)},
    )
    return measured


def on_severity_sets(bench: Workbench, variant: Variant) -> list[dict[str, Measured]]:
    """For each seed, a network for each of DepressionX's two sets."""
    return [
        {head: run(bench, (head,), variant, seed)[head] for head in SEVERITY_SETS}
        for seed in bench.seeds
    ]


def severity_figures(
    runs: list[dict[str, Measured]], split: str, metrics: dict[str, str] = LEVEL_METRICS
) -> Figures:
    return by_seed(
        [
            {
                f"{name} {title}": measured[head][split][metric]
                for head, name in SEVERITY_SETS.items()
                for metric, title in metrics.items()
            }
            for measured in runs
        ]
    )
