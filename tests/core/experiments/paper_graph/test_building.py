import numpy as np
import pytest
from typer.testing import CliRunner

from postlens.core.cli.app import app
from postlens.core.data.examples import Example
from postlens.core.errors import PostlensError
from postlens.core.experiments.paper_graph import pipeline, wikipedia
from postlens.core.experiments.paper_graph.building import graph_from_triplets, read_graph
from postlens.core.experiments.paper_graph.triplets import Triplet
from postlens.core.experiments.paper_graph.wikipedia import Article

COSINES = {"tiredness": 1.0, "insomnia": 0.9, "fatigue": 0.51, "sleep": 0.85}  # or else 0.49
TRIPLETS = [
    Triplet("Insomnia", "has effect", "fatigue"),
    Triplet("insomnia", "has effect", "Fatigue"),
    Triplet("insomnia", "said to be the same as", "insomnia"),
    Triplet("Aunt Mabel", "medical condition", "insomnia"),
]


def encode(texts):
    cosines = np.array([COSINES.get(text, 0.49) for text in texts])
    return np.c_[cosines, np.sqrt(1 - cosines**2)]


def test_only_entities_near_a_symptom_are_kept_or_looked_up():
    asked = []

    def look_up(names):
        asked.extend(names)
        return {"insomnia": Article("Insomnia", "Trouble sleeping.")}

    graph = graph_from_triplets(TRIPLETS, ["tiredness"], encode, look_up)
    assert asked == ["fatigue", "insomnia"]
    assert [concept.summary for concept in graph.concepts] == ["fatigue", "Trouble sleeping."]
    (edge,) = graph.edges
    assert (edge.source, edge.target, edge.provenance) == (1, 0, "REBEL: found 2 times")
    assert graph.tag_concepts["sleep"] == 1


@pytest.mark.parametrize("triplets", [[], TRIPLETS[2:]])
def test_an_empty_graph_is_refused(triplets):
    with pytest.raises(PostlensError, match="near a symptom"):
        graph_from_triplets(triplets, ["tiredness"], encode, None)


@pytest.mark.parametrize("flags", [[], ["--wikipedia"]])
def test_the_command_asks_wikipedia_only_on_its_flag(flags, tmp_path, monkeypatch):
    asked, corpus = [], [Example("I cannot sleep.", "depsign", "train", {"depression": 1})]
    monkeypatch.setattr(pipeline, "load_corpus", lambda folder: corpus)
    monkeypatch.setattr(pipeline, "extract_triplets", lambda model, sentences: TRIPLETS)
    monkeypatch.setattr(wikipedia, "fetch_articles", lambda names: asked.extend(names) or {})
    out, symptoms = tmp_path / "graph.json", tmp_path / "symptoms.txt"
    symptoms.write_text("sleeplessness\r\n\r\ntiredness or fatigue\r\n", "utf-16")
    arguments = ["experiment", "graph", "--out", str(out), "--symptoms", str(symptoms), *flags]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert [concept.name for concept in read_graph(out).concepts] == ["fatigue", "insomnia"]
    assert asked == (["fatigue", "insomnia"] if flags else [])


def test_unusable_files_are_named(tmp_path):
    (tmp_path / "blank.txt").write_text("\n \n")
    with pytest.raises(PostlensError, match="names no symptom"):
        pipeline.read_symptoms(tmp_path / "blank.txt")
    with pytest.raises(PostlensError, match="not a knowledge graph"):
        read_graph(tmp_path / "blank.txt")
