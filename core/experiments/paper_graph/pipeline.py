"""Build the paper's graph from D2's training posts, as the paper does."""

from functools import partial
from pathlib import Path

from postlens.core.data.corpus import load_corpus
from postlens.core.encoding.download import encoder_folder
from postlens.core.errors import PostlensError
from postlens.core.experiments.paper_graph.building import LookUp, graph_from_triplets
from postlens.core.experiments.paper_graph.triplets import extract_triplets
from postlens.core.experiments.sample import ordered_rows
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.knowledge.relevance import PHQ9_SYMPTOMS
from postlens.core.paths import data_folder
from postlens.core.tables.cells import text_opener
from postlens.core.text.document import Document


def build_paper_graph(
    model: str, posts: int, symptom_file: Path | None, look_up: LookUp | None
) -> KnowledgeGraph:
    symptoms = read_symptoms(symptom_file) if symptom_file else PHQ9_SYMPTOMS
    corpus = load_corpus(data_folder())
    texts = [corpus[row].text for row in ordered_rows(corpus, "depression", "train")[:posts]]
    sentences = [sentence.text for text in texts for sentence in Document.of(text).utterances]

    from sentence_transformers import SentenceTransformer  # slow, so after all that can fail

    encoder = SentenceTransformer(str(encoder_folder()), device="cpu")
    encode = partial(encoder.encode, normalize_embeddings=True)
    return graph_from_triplets(extract_triplets(model, sentences), symptoms, encode, look_up)


def read_symptoms(path: Path) -> tuple[str, ...]:
    with text_opener(path)() as file:
        symptoms = tuple(filter(None, map(str.strip, file)))
    if not symptoms:
        raise PostlensError(f"{path.name} names no symptom. Write one on each line.")
    return symptoms
