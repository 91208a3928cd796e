import numpy as np
import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from postlens.core.data.examples import SPLITS
from postlens.core.errors import PostlensError
from postlens.core.experiments import baselines, neural_baselines
from postlens.core.experiments.measuring import measure
from postlens.core.experiments.sample import Task

WORDS = ("fine", "flat", "awful")
LABELS = np.array([0, 0, 1, 2] * 8)
TASK = Task("depression", dict.fromkeys(SPLITS, np.arange(32)), dict.fromkeys(SPLITS, LABELS))
TEXTS = dict.fromkeys(SPLITS, [f"today i feel {WORDS[label]}" for label in LABELS])  # noqa: RUF024


def test_the_constant_names_the_commonest_level():
    measured = measure(TASK, baselines.constant(TASK, TEXTS, 0))["test"]
    assert (measured["auroc"], measured["accuracy"]) == (0.5, 0.5)
    assert measured["weighted_f1"] == pytest.approx(0.5 * 2 / 3)


def test_tfidf_finds_the_telling_word():
    assert measure(TASK, baselines.tfidf(TASK, TEXTS, 0))["test"]["macro_f1"] == 1


@pytest.mark.parametrize("kind", neural_baselines.KINDS)
def test_each_network_finds_the_telling_word(kind):
    logits = neural_baselines.from_scratch(kind, 6, TASK, TEXTS, 0)
    assert measure(TASK, logits)["test"]["auroc"] == 1


def test_an_encoder_is_fine_tuned_from_a_folder(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "today", "i", "feel", *WORDS]
    BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(tmp_path)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), intermediate_size=32, **shape)).save_pretrained(
        tmp_path
    )
    first, again = (neural_baselines.fine_tuned(str(tmp_path), 2, TASK, TEXTS, 0) for _ in range(2))
    assert first["test"].shape == (32, 3)
    assert len(np.unique(first["test"], axis=0)) == len(WORDS)
    assert np.array_equal(first["test"], again["test"])


def test_a_folder_with_no_encoder_is_named(tmp_path):
    with pytest.raises(PostlensError, match="Could not load the encoder"):
        neural_baselines.fine_tuned(str(tmp_path), 1, TASK, TEXTS, 0)
