"""Read ids, labels and "is a" relations from the open ontologies. Definitions are not read."""

from dataclasses import dataclass
from pathlib import Path
from xml.sax import SAXException

import obonet
from rdflib import OWL, RDFS, Graph, Literal, URIRef

from postlens.core.errors import PostlensError

ONTOLOGIES = {
    "SYMP": "Symptom Ontology",
    "DOID": "Disease Ontology",
    "MFOMD": "Mental Disease Ontology",
    "MFOEM": "Emotion Ontology",
}
OBO_FILE = "symp.obo"
OWL_FILES = ("doid-slim.owl", "MFOMD_MD-core.owl", "MFOEM.owl")


@dataclass(frozen=True)
class Term:
    label: str
    parents: tuple[str, ...]


def read_terms(folder: Path) -> dict[str, Term]:
    """The current terms of the four ontologies, by id."""
    terms, owl = {}, Graph()
    try:
        path = folder / OBO_FILE
        for term_id, node in obonet.read_obo(path).nodes(data=True):
            terms[term_id] = Term(node["name"], tuple(node.get("is_a", ())))
        for name in OWL_FILES:
            path = folder / name
            owl.parse(data=path.read_bytes(), format="xml")
    except (FileNotFoundError, KeyError, ValueError, SAXException) as error:
        raise PostlensError(
            f"The ontology {path} is missing or damaged. Run `postlens data download`."
        ) from error
    terms |= _owl_terms(owl)
    return {key: terms[key] for key in sorted(terms) if key.partition(":")[0] in ONTOLOGIES}


def ontology_of(term_id: str) -> str:
    return ONTOLOGIES[term_id.partition(":")[0]]


def _owl_terms(owl: Graph) -> dict[str, Term]:
    terms = {}
    for node, label in sorted(owl.subject_objects(RDFS.label), key=str):
        is_english = isinstance(label, Literal) and label.language in (None, "en")
        if isinstance(node, URIRef) and is_english and not owl.value(node, OWL.deprecated):
            parents = (p for p in owl.objects(node, RDFS.subClassOf) if isinstance(p, URIRef))
            terms[_short_id(node)] = Term(str(label), tuple(sorted(map(_short_id, parents))))
    return terms


def _short_id(address: URIRef) -> str:
    return address.rpartition("/")[2].replace("_", ":")
