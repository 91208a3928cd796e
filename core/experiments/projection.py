"""DepressionX's figure 3: posts' vectors by UMAP, before and after knowledge infusion."""

from functools import partial

from postlens.core.data.public_sets import SEVERITY_LEVELS
from postlens.core.experiments import joint
from postlens.core.experiments.extra import import_extra
from postlens.core.experiments.joint import Variant
from postlens.core.experiments.presets import DEPRESSIONX, DEPRESSIONX_PAPER, DEPRESSIONX_TEXT
from postlens.core.experiments.results import Result, Table
from postlens.core.experiments.sample import SEVERITY_SETS
from postlens.core.experiments.workbench import Workbench

_NETWORKS = {
    "No knowledge graph": DEPRESSIONX_TEXT,
    "Constant graph vector": DEPRESSIONX_PAPER,
    "Per-post graph vector": DEPRESSIONX,
}
_PARTING = {"silhouette": "silhouette"}


def projection(bench: Workbench) -> Result:
    umap = import_extra("umap")

    def draw(variant: Variant) -> dict[str, list[float]]:
        # The test split holds only 19 mild and severe posts, too few to see.
        (trained,) = joint.train(bench, ("severity",), variant, seed=0)
        mapper = umap.UMAP(metric="cosine", random_state=0, n_jobs=1)
        x, y = mapper.fit_transform(trained.vectors["validation"]).astype(float).round(2).T.tolist()
        return {"x": x, "y": y, "level": trained.task.labels["validation"].tolist()}

    maps = {
        name: bench.stored(f"UMAP, {name}", {"umap": network}, partial(draw, Variant(network)))
        for name, network in _NETWORKS.items()
    }
    rows = {
        name: joint.severity_figures(
            joint.on_severity_sets(bench, Variant(network)), "validation", _PARTING
        )
        for name, network in _NETWORKS.items()
    }
    table = Table(
        "How far the levels part, validation posts",
        "The silhouette of the levels, by cosine, in the vectors themselves. At 1 they form "
        "separate clusters, and at 0 they overlap wholly.",
        "Network",
        rows,
    )
    sizes = bench.method(list(SEVERITY_SETS))
    method = f"The maps show D1's validation posts, for the first seed. {sizes}"
    return Result("umap", method, {"parting": table}, {"levels": SEVERITY_LEVELS, "maps": maps})
