import os
import socket
import subprocess
import sys

import numpy as np
import pytest

from postlens.core.encoding.download import encoder_folder
from postlens.core.encoding.encoder import Encoder
from postlens.core.encoding.tokens import readable
from postlens.core.text.sentences import Utterance

TEXTS = [
    "I cannot sleep.",
    "We made soup.",
    "Sertraline isn't touching the anhedonia 🫠",
    "Why me?",
]
WINDOWS = [Utterance(text) for text in TEXTS]


@pytest.fixture(scope="module")
def int8(analyzer):
    tensors = analyzer.bundle.tensors
    return Encoder(encoder_folder(), tensors["adapter"], tensors["ranges"])


def test_a_window_is_encoded_bit_for_bit_the_same_in_any_batch(int8):
    for window, together in zip(WINDOWS, int8(WINDOWS * 40), strict=False):
        (alone,) = int8([window])
        assert np.array_equal(alone.vector, together.vector)
        assert np.array_equal(alone.words, together.words)


def test_int8_stays_close_to_the_hugging_face_model(int8, analyzer):
    exact = Encoder(encoder_folder(), analyzer.bundle.tensors["adapter"], {})(WINDOWS)
    for ours, theirs in zip(int8(WINDOWS), exact, strict=True):
        norms = np.linalg.norm(ours.vector) * np.linalg.norm(theirs.vector)
        assert ours.vector @ theirs.vector / norms > 0.98


def test_each_word_has_one_vector_and_a_question_has_none(int8):
    medicine, answer = int8([WINDOWS[2], Utterance("Most nights.", "Do you lie awake?")])
    assert (len(medicine.words), len(answer.words)) == (6, 2)
    assert np.abs(medicine.words).sum(1).all()


def test_nothing_is_cut_from_a_very_long_window(int8):
    happy, sad = int8([Utterance("-" * 900 + end) for end in (" happy", " sad")])
    assert not np.allclose(happy.words[-1], sad.words[-1])


def test_typography_and_forum_names_are_hidden_without_moving_a_character():
    assert readable("I’m 𝐬𝐚𝐝 on r/depression \ud83d ok") == "I'm sad on" + " " * 16 + "ok"


def test_an_unreachable_hub_is_one_line_with_the_cure(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    environment = os.environ | {
        "POSTLENS_CACHE": str(tmp_path),
        "HF_ENDPOINT": f"http://127.0.0.1:{port}",
    }
    command = [sys.executable, "-c", "from postlens.dashboard.cli import main; main()", "explain"]
    done = subprocess.run(
        command, input="A quiet day today.", env=environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "Connect to huggingface.co once" in done.stderr
    assert len(done.stderr.splitlines()) == 1
