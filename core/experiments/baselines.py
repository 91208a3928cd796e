"""DepressionX's generic rivals on both severity sets, measured as our network is."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from postlens.core.data.examples import SPLITS, Split
from postlens.core.experiments import joint, neural_baselines
from postlens.core.experiments.joint import Variant
from postlens.core.experiments.measuring import Measured, measure
from postlens.core.experiments.neural_baselines import Logits, Texts
from postlens.core.experiments.presets import CONTRASTIVE_RECIPE, DEPRESSIONX, DEPRESSIONX_PAPER
from postlens.core.experiments.results import Result, Table
from postlens.core.experiments.sample import HELD_OUT, SEVERITY_SETS, Task
from postlens.core.experiments.workbench import Workbench
from postlens.core.reading.terms import terms_of
from postlens.core.training.head_fitting import fit_logistic

Baseline = Callable[[Task, Texts, int], Logits]  # the last argument is the seed

_STRENGTHS = (1.0, 4.0, 16.0)


def constant(task: Task, texts: Texts, seed: int) -> Logits:
    """Calibration turns these zeros into each level's share."""
    return {split: np.zeros((len(texts[split]), task.levels)) for split in HELD_OUT}


def tfidf(task: Task, texts: Texts, seed: int) -> Logits:
    vectorizer = TfidfVectorizer(analyzer=terms_of, sublinear_tf=True, min_df=2).fit(texts["train"])
    fitted: tuple[Split, ...] = ("train", "validation")
    terms = vectorizer.transform([text for split in fitted for text in texts[split]])
    labels = np.concatenate([task.labels[split] for split in fitted])
    train = np.arange(len(labels)) < len(texts["train"])
    weight, bias = fit_logistic(terms, labels, train, ~train, _STRENGTHS)
    return {split: vectorizer.transform(texts[split]) @ weight + bias for split in HELD_OUT}


def compare_baselines(bench: Workbench, encoders: Sequence[str] = ()) -> Result:
    epochs = bench.scale.epochs
    models: dict[str, Baseline] = {"Constant": constant, "TF-IDF": tfidf}
    for kind in neural_baselines.KINDS:
        models[kind] = partial(neural_baselines.from_scratch, kind, 2 * epochs)
    tuned = {
        f"{name}, fine-tuned": partial(neural_baselines.fine_tuned, name, epochs)
        for name in encoders
    }
    # Encoders go first, so that a wrong name fails at once.
    runs = {name: _runs(bench, name, model) for name, model in (tuned | models).items()}
    runs = {name: runs[name] for name in models | tuned} | {
        "DepressionX, the paper's form": joint.on_severity_sets(
            bench, Variant(DEPRESSIONX_PAPER, CONTRASTIVE_RECIPE)
        ),
        "DepressionX, our form": joint.on_severity_sets(bench, Variant(DEPRESSIONX)),
    }
    tables = {
        "test": Table(
            "Baselines, test posts",
            "D1 is severity, and D2 is depression with no duplicates. AUROC is of moderate or "
            "worse. The constant and TF-IDF have nothing random in them.",
            "Model",
            {name: joint.severity_figures(seeds, "test") for name, seeds in runs.items()},
        )
    }
    method = (
        f"The CNN and recurrent networks read a post's first {neural_baselines.MOST_WORDS} words, "
        f"learn their own word vectors, and keep the best of {2 * epochs} epochs on validation "
        "posts."
    )
    return Result("baselines", f"{method} {bench.method(list(SEVERITY_SETS))}", tables)


def _runs(bench: Workbench, name: str, model: Baseline) -> list[dict[str, Measured]]:
    def run(head: str, seed: int) -> Measured:
        task = Task.of(bench.examples, head, bench.scale)
        texts = {s: [bench.examples[row].text for row in task.rows[s]] for s in SPLITS}
        return measure(task, model(task, texts, seed))

    return [
        {
            head: bench.stored(
                f"{name} on {head}, seed {seed}",
                {"baseline": name, "head": head, "seed": seed},
                partial(run, head, seed),
            )
            for head in SEVERITY_SETS
        }
        for seed in bench.seeds
    ]
