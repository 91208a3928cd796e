"""From what a user asks for to the experiments' results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from postlens.core.data.corpus import load_corpus, without_leaks
from postlens.core.data.examples import Example
from postlens.core.experiments import ablations, presets
from postlens.core.experiments.baselines import compare_baselines
from postlens.core.experiments.continual.comparison import SEQUENCE, cnsgl, compare_methods
from postlens.core.experiments.paper_graph.building import read_graph
from postlens.core.experiments.projection import projection
from postlens.core.experiments.published import published_figures
from postlens.core.experiments.results import Result
from postlens.core.experiments.sample import QUICK, Scale, draw_sample
from postlens.core.experiments.search import search, sweeps
from postlens.core.experiments.workbench import Workbench
from postlens.core.paths import data_folder

NETWORKS = {"cnsgl": presets.CNSGL, "paper": presets.CNSGL_PAPER, "whole": presets.WHOLE}

_TRIALS, _QUICK_TRIALS = 12, 3


@dataclass
class Request:
    quick: bool = False
    seeds: int | None = None
    posts: int | None = None
    epochs: int | None = None
    fasttext: Path | None = None
    graph: Path | None = None
    network: str = "cnsgl"
    gated: Sequence[Example] = ()  # each takes the place of the task whose label it carries
    encoders: Sequence[str] = ()
    trials: int | None = None
    heads: tuple[str, ...] = (*SEQUENCE, *ablations.WHOLE_HEADS)

    @property
    def scale(self) -> Scale:
        scale = QUICK if self.quick else Scale()
        scale = replace(scale, seeds=self.seeds or scale.seeds, epochs=self.epochs or scale.epochs)
        if self.posts:
            return replace(scale, train=self.posts, validation=self.posts, test=self.posts)
        return scale

    @property
    def sequence(self) -> tuple[str, ...]:
        own = {head: example.source for example in self.gated for head in example.labels}
        return tuple(own.get(head, head) for head in SEQUENCE)

    @cached_property
    def bench(self) -> Workbench:
        graph = read_graph(self.graph) if self.graph else None
        corpus = load_corpus(data_folder())
        if self.gated:
            own = [replace(e, labels={e.source: max(e.labels.values())}) for e in self.gated]
            corpus = without_leaks(corpus + own)
        heads = dict.fromkeys((*self.heads, *self.sequence))
        return Workbench(
            draw_sample(corpus, list(heads), self.scale), self.scale, self.fasttext, graph
        )


EXPERIMENTS: dict[str, Callable[[Request], Result]] = {
    "network": lambda asked: ablations.whole_network(asked.bench),
    "depressionx": lambda asked: ablations.depressionx(asked.bench),
    "cnsgl": lambda asked: cnsgl(asked.bench, asked.sequence),
    "continual": lambda asked: compare_methods(
        asked.bench, asked.sequence, NETWORKS[asked.network], tune=not asked.quick
    ),
    "baselines": lambda asked: compare_baselines(asked.bench, asked.encoders),
    "published": lambda asked: published_figures(data_folder(), range(asked.scale.seeds)),
    "umap": lambda asked: projection(asked.bench),
    "sweeps": lambda asked: sweeps(asked.bench),
    "search": lambda asked: search(
        asked.bench, asked.trials or (_QUICK_TRIALS if asked.quick else _TRIALS)
    ),
}


def run_experiments(names: Sequence[str], asked: Request) -> Iterator[Result]:
    if asked.quick and list(names) == ["continual"]:
        asked = replace(asked, heads=SEQUENCE)  # it need not encode the other experiments' posts
    return (EXPERIMENTS[name](asked) for name in names)
