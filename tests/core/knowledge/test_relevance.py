import numpy as np

from postlens.core.knowledge.ontologies import Term
from postlens.core.knowledge.relevance import relevant_terms


def test_one_near_symptom_is_enough():
    vectors = {"poor appetite": [1, 0, 0], "hunger": [0.6, 0.8, 0], "wart": [0.28, 0.96, 0]}

    def encode(texts):
        return np.array([vectors.get(text, [0, 0, 1]) for text in texts])

    terms = {"SYMP:1": Term("hunger", ()), "SYMP:2": Term("wart", ())}
    assert relevant_terms(terms, encode) == {"SYMP:1"}
