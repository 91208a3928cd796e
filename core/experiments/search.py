"""DepressionX's settings: the sweeps of its figure 7, and an Optuna search."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from postlens.core.experiments import joint
from postlens.core.experiments.extra import import_extra
from postlens.core.experiments.joint import Variant
from postlens.core.experiments.presets import CONTRASTIVE_RECIPE, DEPRESSIONX, Settings
from postlens.core.experiments.results import Result, Table
from postlens.core.experiments.sample import HELD_OUT, SEVERITY_SETS
from postlens.core.experiments.workbench import Workbench

# The start has the contrastive loss, or its temperature would do nothing.
_START = Variant(DEPRESSIONX, CONTRASTIVE_RECIPE)
_SWEEPS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "learning_rate": ("Learning rate", (0.000278, 0.002, 0.01)),
    "attention_heads": ("Attention heads", (1, 4, 8)),
    "gat_heads": ("GAT heads", (1, 2, 4)),
    "temperature": ("Contrastive temperature", (0.1, 0.5, 0.9)),
    "most_words": ("Most words in a sentence", (4, 16, None)),
}
_METRICS = {"auroc": "AUROC", "weighted_f1": "weighted F1"}
_RANDOM_TRIALS = 5


def sweeps(bench: Workbench) -> Result:
    tables = {}
    for setting, (title, values) in _SWEEPS.items():
        runs = {
            str(value or "all"): joint.on_severity_sets(bench, _variant(bench, {setting: value}))
            for value in values
        }
        rows = {
            name: joint.severity_figures(run, "validation", _METRICS) for name, run in runs.items()
        }
        tables[setting] = Table(title, "On validation posts.", "Value", rows)
    return Result("sweeps", _method(bench), tables)


def search(bench: Workbench, trials: int) -> Result:
    """The sampler is seeded and each trial is stored, so a stopped search replays and goes on."""
    optuna = import_extra("optuna")
    optuna.logging.set_verbosity(optuna.logging.WARNING)

    def merit(trial: Any) -> float:
        trial.suggest_float("learning_rate", 2e-4, 1e-2, log=True)
        trial.suggest_categorical("attention_heads", [1, 2, 4, 8])
        trial.suggest_categorical("hidden", [64, 128, 256])
        trial.suggest_categorical("dropout", [0.0, 0.1, 0.2, 0.4])
        trial.suggest_categorical("temperature", [0.1, 0.3, 0.5, 0.7, 0.9])
        trial.suggest_categorical("beta", [1.0, 2.0, 3.0, 5.0])
        variant = _variant(bench, trial.params)
        runs = [joint.run(bench, (head,), variant, 0)[head] for head in SEVERITY_SETS]
        return fmean(run["validation"]["auroc"] for run in runs)

    sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=0)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(merit, trials)
    runs = {
        "The start": joint.on_severity_sets(bench, _variant(bench, {})),
        "The best trial": joint.on_severity_sets(bench, _variant(bench, study.best_params)),
    }
    best = ", ".join(f"{name} {value:.3g}" for name, value in study.best_params.items())
    tables: dict[str, Table] = {
        split: Table(
            f"The search, {split} posts",
            f"The best of {trials} trials, by the first seed's mean validation AUROC: {best}.",
            "Settings",
            {name: joint.severity_figures(run, split, _METRICS) for name, run in runs.items()},
        )
        for split in HELD_OUT
    }
    tried = [trial.params | {"auroc": trial.value} for trial in study.trials]
    return Result("search", _method(bench), tables, {"trials": tried})


def _variant(bench: Workbench, changes: Settings) -> Variant:
    return replace(
        _START,
        network={name: changes.get(name, value) for name, value in _START.network.items()},
        recipe={name: changes.get(name, value) for name, value in _START.recipe.items()},
        most_words=changes.get("most_words"),
        most_train=bench.scale.train,
    )


def _method(bench: Workbench) -> str:
    return (
        "It starts from our form of DepressionX with the contrastive loss, and trains for "
        f"{bench.scale.epochs} epochs. {bench.method(list(SEVERITY_SETS), bench.scale.train)}"
    )
