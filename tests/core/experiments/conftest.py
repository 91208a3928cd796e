from dataclasses import replace

import pytest

from postlens.core.data.examples import SPLITS, Example
from postlens.core.data.written_sets import WRITTEN_POSTS, load_written
from postlens.core.experiments import catalogue, workbench
from postlens.core.experiments.sample import Scale
from postlens.core.training import pipeline

TINY = Scale(train=24, validation=16, test=16, epochs=1, seeds=2)
KINDS = ("ordinary", "support", "about_other", "crisis")


def invented_corpus():
    """Model-written posts, labelled for every head by their kind."""
    examples = []
    for level, kind in enumerate(KINDS):
        posts = [e for e in load_written() if e.source == WRITTEN_POSTS and e.topic == kind]
        labels = {
            **dict.fromkeys(("substance", "distress", "belonging"), level % 2),
            **dict.fromkeys(("stress", "suicide", "concern", "burden"), level // 2),
            "severity": level,
            "depression": min(level, 2),
        }
        splits = ["train"] * 12 + [*SPLITS[1:]] * 4
        examples += [
            Example(post.text, "invented", split, labels)
            for post, split in zip(posts, splits, strict=False)
        ]
    return examples


@pytest.fixture(scope="module")
def tiny_world(tmp_path_factory):
    """The real encoder on an invented corpus, with a cache of its own."""
    cache = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        for module in (workbench, pipeline):
            patch.setattr(module, "cache_folder", lambda: cache)
        patch.setattr(workbench, "load_written", lambda: list(load_written())[::9])
        patch.setattr(catalogue, "load_corpus", lambda folder: invented_corpus())
        patch.setattr(catalogue, "QUICK", TINY)
        yield cache


@pytest.fixture(scope="module")
def asked(tiny_world):
    return catalogue.Request(quick=True)


@pytest.fixture
def unread(asked):
    """The same workbench, before it has read any post."""
    return replace(asked.bench)
