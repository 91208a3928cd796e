"""What each part is worth: in the whole network and in DepressionX alone."""

from statistics import fmean

from postlens.core.experiments import joint
from postlens.core.experiments.joint import Variant
from postlens.core.experiments.measuring import Measured
from postlens.core.experiments.presets import (
    CONTRASTIVE_RECIPE,
    DEPRESSIONX,
    DEPRESSIONX_PAPER,
    DEPRESSIONX_TEXT,
    HARD_LABEL_RECIPE,
    NO_TEXT_ATTENTION,
    WHOLE,
)
from postlens.core.experiments.results import Result, Table, by_seed
from postlens.core.experiments.sample import HELD_OUT, SEVERITY_SETS
from postlens.core.experiments.workbench import Workbench

WHOLE_HEADS = ("stress", "suicide", "belonging", "burden", "severity", "depression")

_ALL_PARTS = "All parts"
_WHOLE = {
    _ALL_PARTS: Variant(WHOLE),
    "No tag graph": Variant(WHOLE | {"tag_graph": False}),
    "No GCN": Variant(WHOLE | {"gcn": False}),
    "No word level": Variant(WHOLE | {"word_level": False}),
    "No sentence or post level": Variant(WHOLE | {"sentence_level": False, "post_level": False}),
    "No knowledge graph": Variant(WHOLE | {"knowledge": False}),
    "No pooled vector": Variant(WHOLE | {"pooled_vector": False}),
    "The pooled vector alone": Variant(
        WHOLE | NO_TEXT_ATTENTION | {"tag_graph": False, "knowledge": False}
    ),
    "No ordinal loss": Variant(WHOLE, HARD_LABEL_RECIPE),
    "With the contrastive loss": Variant(WHOLE, CONTRASTIVE_RECIPE),
}

_NO_BLOCK = DEPRESSIONX_TEXT | NO_TEXT_ATTENTION
_DEPRESSIONX = {
    "Word": Variant(_NO_BLOCK | {"word_level": True}),
    "Sentence": Variant(_NO_BLOCK | {"sentence_level": True}),
    "Post": Variant(_NO_BLOCK | {"post_level": True}),
    "Word + sentence": Variant(DEPRESSIONX_TEXT | {"post_level": False}),
    "Word + sentence + post": Variant(DEPRESSIONX_TEXT),
    "All three + constant graph vector": Variant(DEPRESSIONX_PAPER),
    "The same, with the contrastive loss (the paper's form)": Variant(
        DEPRESSIONX_PAPER, CONTRASTIVE_RECIPE
    ),
    "All three + per-post graph vector (our form)": Variant(DEPRESSIONX),
    "Ours, with no ordinal loss": Variant(DEPRESSIONX, HARD_LABEL_RECIPE),
    "Ours, with the contrastive loss": Variant(DEPRESSIONX, CONTRASTIVE_RECIPE),
}


def whole_network(bench: Workbench) -> Result:
    most = bench.scale.train
    runs = {
        name: [
            joint.run(bench, WHOLE_HEADS, Variant(one.network, one.recipe, most_train=most), seed)
            for seed in bench.seeds
        ]
        for name, one in _WHOLE.items()
    }
    tables: dict[str, Table] = {
        split: Table(
            f"The whole network, {split} posts",
            "AUROC by head; for the two ordinal heads, of moderate or worse. The change is in "
            "their mean, against all parts with the same seed. Macro-F1 is the mean of the "
            "ordinal heads.",
            "Network",
            {
                name: by_seed(
                    [_whole_row(*pair, split) for pair in zip(seeds, runs[_ALL_PARTS], strict=True)]
                )
                for name, seeds in runs.items()
            },
        )
        for split in HELD_OUT
    }
    method = f"Six heads learnt together for {bench.scale.epochs} epochs, on the unadapted encoder."
    return Result("network", f"{method} {bench.method(WHOLE_HEADS, most)}", tables)


def depressionx(bench: Workbench) -> Result:
    runs = {name: joint.on_severity_sets(bench, variant) for name, variant in _DEPRESSIONX.items()}
    tables: dict[str, Table] = {
        split: Table(
            f"DepressionX by block, {split} posts",
            "D1 is severity, and D2 is depression with no duplicates. AUROC is of moderate or "
            "worse. Every row has the ordinal loss unless it says otherwise.",
            "Blocks",
            {name: joint.severity_figures(seeds, split) for name, seeds in runs.items()},
        )
        for split in HELD_OUT
    }
    method = f"A network for each set, {bench.scale.epochs} epochs, on the unadapted encoder."
    return Result("depressionx", f"{method} {bench.method(list(SEVERITY_SETS))}", tables)


def _whole_row(
    measured: dict[str, Measured], all_parts: dict[str, Measured], split: str
) -> dict[str, float]:
    areas = {head: measured[head][split]["auroc"] for head in WHOLE_HEADS}
    mean = fmean(areas.values())
    return areas | {
        "Mean": mean,
        "Change": mean - fmean(all_parts[head][split]["auroc"] for head in WHOLE_HEADS),
        "Macro-F1": fmean(measured[head][split]["macro_f1"] for head in SEVERITY_SETS),
    }
