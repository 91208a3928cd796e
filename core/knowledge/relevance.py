"""Keep the ontology terms that lie near a symptom of depression.

DepressionX filters by BDI-II, which is under copyright. The PHQ-9 is in the public domain.
"""

from collections.abc import Callable

import numpy as np

from postlens.core.knowledge.ontologies import Term

# The symptoms that the nine items ask about. An item that names several is split.
PHQ9_SYMPTOMS = (
    "little interest or pleasure",
    "feeling down",
    "feeling depressed",
    "feeling hopeless",
    "trouble falling or staying asleep",
    "sleeping too much",
    "feeling tired",
    "having little energy",
    "poor appetite",
    "overeating",
    "feeling bad about yourself",
    "feeling like a failure",
    "trouble concentrating",
    "moving or speaking slowly",
    "being fidgety or restless",
    "thoughts of being better off dead",
    "thoughts of hurting yourself",
)
LEAST_SIMILARITY = 0.3

Encode = Callable[[list[str]], np.ndarray]  # texts to unit vectors


def relevant_terms(terms: dict[str, Term], encode: Encode) -> set[str]:
    labels = encode([term.label for term in terms.values()])
    nearest = (labels @ encode(list(PHQ9_SYMPTOMS)).T).max(axis=1)
    return {key for key, cosine in zip(terms, nearest, strict=True) if cosine >= LEAST_SIMILARITY}
