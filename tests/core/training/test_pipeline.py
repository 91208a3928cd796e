"""Training end to end, on the real encoder and a few invented posts."""

import random

import numpy as np
import pytest

from postlens.core import Analyzer
from postlens.core.data.examples import SPLITS, Example
from postlens.core.data.written_sets import WRITTEN_POSTS, load_written
from postlens.core.encoding.download import DEFAULT_ENCODER, DEFAULT_REVISION, encoder_folder
from postlens.core.encoding.encoder import Encoder
from postlens.core.training import adaptation, adaptation_diet
from postlens.core.training.checkpoints import Checkpoint
from postlens.core.training.pipeline import choose_encoder, train_bundle
from postlens.core.training.shared_layers import Recipe
from postlens.core.training.shipped_heads import CARDS
from postlens.models.bundle import Bundle


def invented_corpus():
    written = list(load_written())
    posts = [e for e in written if e.source == WRITTEN_POSTS and e.topic in ("crisis", "ordinary")]
    labelled = [
        Example(e.text, "irf", SPLITS[number % 3], {"suicide": int(e.topic == "crisis")})
        for number, e in enumerate(posts[::2])
    ]
    sentences = [example for example in written if example.source != WRITTEN_POSTS]
    return labelled + random.Random(0).sample(sentences, 400)


def test_a_trained_bundle_learns_and_scores_as_it_did_in_training(tmp_path, monkeypatch):
    folder, examples = str(encoder_folder(DEFAULT_ENCODER, DEFAULT_REVISION)), invented_corpus()
    monkeypatch.setenv("POSTLENS_CACHE", str(tmp_path))
    choice = choose_encoder(folder, None, examples[::8], adapt=False, seed=0)
    recipe = Recipe(heads=("suicide",), epochs=6, learning_rate=3e-3)
    train_bundle(choice, choice.prepare(examples, 0), recipe).save(tmp_path / "bundle")

    bundle = Bundle.load(tmp_path / "bundle")
    held_out = bundle.heads["suicide"].test
    tested = [e.text for e in examples if e.split == "test" and e.labels]
    scores = [one.heads["suicide"].score for one in Analyzer(bundle).assess(tested)]
    assert scores == pytest.approx(held_out.probabilities[:, 1], abs=5e-3)
    assert np.mean((np.array(scores) > 0.5) == held_out.labels) > 0.8
    assert bundle.heads["suicide"].card == CARDS["suicide"]

    encoded, encode = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, w: encoded.extend(w) or encode(self, w))
    choice.prepare(examples, 0)
    assert len(encoded) == len(bundle.tables["knowledge"]["concepts"])  # no post, the second time


def test_an_interrupted_adaptation_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    examples = invented_corpus()[:4]
    monkeypatch.setattr(adaptation_diet, "STEP_TOKENS", 60)
    monkeypatch.setattr(adaptation, "STEPS_A_CHECKPOINT", 2)
    unbroken = adaptation.adapt_encoder(encoder_folder(), examples, tmp_path / "a.pt", seed=0)
    save = Checkpoint.save

    def save_and_stop(checkpoint, steps):
        save(checkpoint, steps)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoint, "save", save_and_stop)
        adaptation.adapt_encoder(encoder_folder(), examples, tmp_path / "b.pt", seed=0)
    resumed = adaptation.adapt_encoder(encoder_folder(), examples, tmp_path / "b.pt", seed=0)

    assert all(array.any() for array in unbroken.values())
    assert all(np.allclose(unbroken[name], resumed[name], atol=1e-4) for name in unbroken)
