"""The experiments from end to end, with the real encoder and network on invented posts."""

import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model
from sklearn.decomposition import PCA
from typer.testing import CliRunner

from postlens.core.cli.app import app
from postlens.core.errors import PostlensError
from postlens.core.experiments import catalogue, joint, presets
from postlens.core.experiments.catalogue import EXPERIMENTS
from postlens.core.experiments.joint import Variant
from postlens.core.experiments.results import load_results, own_results_folder
from postlens.core.experiments.word_vectors import load_fasttext, with_most_words, with_word_vectors
from postlens.core.experiments.workbench import post_vectors
from postlens.core.knowledge.graph import Concept, Edge, KnowledgeGraph
from postlens.core.text.mentions import TAGS

ROWS = np.arange(60)


def test_the_quick_command_prints_all_seven_methods_with_a_gated_set_in_place(asked, tmp_path):
    for name in ("train", "val", "test"):
        forums = ["self.SuicideWatch", "self.Anxiety"] * 6
        rows = [f"{name} post {n} was made in {forum},{forum}" for n, forum in enumerate(forums)]
        (tmp_path / f"{name}.csv").write_text("\n".join(["text,label", *rows]))
    arguments = ["experiment", "continual", "--quick", "--json", "--swmh", str(tmp_path)]
    printed = json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)
    assert list(printed) == ["mh-freeze", "finetune", "ewc", "si", "lwf", "er", "agem"]
    assert printed["mh-freeze"]["forgetting"] == 0
    assert printed["mh-freeze"]["parameters_updated"] == 129
    assert printed["finetune"]["parameters_updated"] > 100_000
    assert np.isfinite(printed["agem"]["matrix"]).all()
    tasks = printed["er"]["tasks"]
    assert list(tasks) == ["substance", "stress", "swmh", "distress", "depression", "concern"]
    assert list(tasks["swmh"]) == ["accuracy", "f1", "auroc", "auprc", "brier", "ece", "mcc"]
    assert list(load_results(own_results_folder())) == ["continual"]


@pytest.mark.parametrize(
    "name", ["network", "depressionx", "cnsgl", "baselines", "umap", "sweeps", "search"]
)
def test_each_experiment_fills_its_tables_and_resumes_without_training(
    name, asked, unread, monkeypatch
):
    # UMAP spends half a minute compiling itself.
    monkeypatch.setitem(sys.modules, "umap", SimpleNamespace(UMAP=lambda **_: PCA(2)))
    result = EXPERIMENTS[name](asked)
    figures = [v for t in result.tables.values() for row in t.rows.values() for v in row.values()]
    assert np.isfinite(figures).all()
    assert any(first != second for first, second in figures)
    assert not any(example.text in result.to_json() for example in asked.bench.examples)

    resumed = replace(asked)
    resumed.bench = unread
    assert EXPERIMENTS[name](resumed) == result
    assert "data" not in vars(unread)


def test_a_run_is_stored_by_its_settings_and_its_sample(asked):
    bench = asked.bench
    assert bench.stored("", {"a": 1}, lambda: 1) == bench.stored("", {"a": 1}, pytest.fail) == 1
    assert bench.stored("", {"a": 2}, lambda: 2) == 2
    assert replace(bench, examples=bench.examples[1:]).stored("", {"a": 1}, lambda: 3) == 3


def test_a_seed_gives_the_same_network_again(asked):
    first, again, other = (
        joint.train(asked.bench, ("stress",), Variant(presets.WHOLE), seed)[0].vectors["test"]
        for seed in (0, 0, 1)
    )
    assert np.allclose(first, again, atol=1e-4)
    assert not np.allclose(first, other, atol=1e-2)


def test_dropping_unread_words_changes_nothing(asked):
    bench, settings = asked.bench, presets.WHOLE | {"word_level": False}
    network = bench.network(settings, 0).eval()
    assert any(window.mentions for row in ROWS for window in bench.data.windows[row])
    quick, full = (post_vectors(d, network, ROWS) for d in (bench.data_for(settings), bench.data))
    assert torch.allclose(quick, full, atol=1e-5)


def test_a_limit_on_words_leaves_the_original_whole(asked):
    cut, whole = with_most_words(asked.bench.data, 2), asked.bench.data
    assert max(len(window.encoding.words) for post in cut.windows for window in post) == 2
    assert max(len(window.encoding.words) for post in whole.windows for window in post) > 2


def test_the_papers_graph_vector_is_the_same_for_every_post_and_ours_is_not(asked):
    def variety(settings):
        network = asked.bench.network(settings, 0).eval()
        return len(post_vectors(asked.bench.data, network, ROWS)[:, -64:].unique(dim=0))

    assert variety(presets.DEPRESSIONX_PAPER) == 1
    assert variety(presets.DEPRESSIONX) > 10


def test_fasttext_vectors_take_the_word_levels_place(asked, unread, tmp_path):
    sentences = [example.text.lower().split() for example in asked.bench.examples]
    model = FastText(sentences, vector_size=10, bucket=500, min_count=1, epochs=1, workers=1)
    save_facebook_model(model, str(tmp_path / "tiny.bin"))
    model.wv.save_word2vec_format(str(tmp_path / "tiny.vec"))
    whole, listed = load_fasttext(tmp_path / "tiny.bin"), load_fasttext(tmp_path / "tiny.vec")
    assert np.allclose(whole("sleeeeping")[:10], model.wv["sleeeeping"], atol=1e-3)
    assert np.allclose(listed("The")[:10], model.wv["the"], atol=1e-3)
    assert not listed("sleeeeping").any()

    unread.data = with_word_vectors(asked.bench.data, whole)
    window = unread.data.windows[0][0]
    assert np.array_equal(
        window.encoding.words[0], whole(window.utterance.text[slice(*window.words[0])])
    )
    eight_heads = Variant(presets.DEPRESSIONX_PAPER | {"attention_heads": 8})
    (trained,) = joint.train(unread, ("severity",), eight_heads, 0)
    assert np.isfinite(trained.vectors["test"]).all()


@pytest.mark.parametrize("name", ["notes.bin", "notes.vec"])
def test_another_file_is_not_taken_for_fasttext(name, tmp_path):
    (tmp_path / name).write_text("not vectors at all")
    with pytest.raises(PostlensError, match="fastText"):
        load_fasttext(tmp_path / name)


def test_a_graph_from_a_file_takes_the_shipped_ones_place(tiny_world, tmp_path):
    concepts = tuple(Concept(name, name, (name,), "REBEL", "entity") for name in ("pain", "sleep"))
    graph = KnowledgeGraph(concepts, (Edge(0, "has effect", 1, "REBEL"),), dict.fromkeys(TAGS, 0))
    (tmp_path / "graph.json").write_text(graph.to_json())
    bench = catalogue.Request(quick=True, graph=tmp_path / "graph.json").bench
    assert bench.network(presets.DEPRESSIONX, 0).config.concepts == 2
    (trained,) = joint.train(bench, ("severity",), Variant(presets.DEPRESSIONX), 0)
    assert np.isfinite(trained.vectors["test"]).all()


def test_a_missing_extra_names_its_cure(asked, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(PostlensError, match=r"optuna.*\[experiments\]"):
        EXPERIMENTS["search"](asked)
