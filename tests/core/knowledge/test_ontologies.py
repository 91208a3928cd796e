import pytest

from postlens.core.errors import PostlensError
from postlens.core.knowledge.ontologies import OBO_FILE, OWL_FILES, Term, read_terms

OBO = """ontology: symp

[Term]
id: SYMP:1
name: ache

[Term]
id: SYMP:2
name: toe ache
is_a: SYMP:1 ! ache
"""
OWL = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xml:base="http://purl.obolibrary.org/obo/">
  <owl:Class rdf:about="MFOEM_2">
    <rdfs:label xml:lang="de">Wut</rdfs:label><rdfs:label xml:lang="en">rage</rdfs:label>
    <rdfs:subClassOf rdf:resource="MFOEM_1"/><rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf>
  </owl:Class>
  <owl:Class rdf:about="MFOEM_3">
    <rdfs:label>choler</rdfs:label><owl:deprecated>true</owl:deprecated>
  </owl:Class>
  <owl:Class rdf:about="BFO_1"><rdfs:label>entity</rdfs:label></owl:Class>
</rdf:RDF>"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / OBO_FILE).write_text(OBO)
    for name in OWL_FILES:
        (tmp_path / name).write_text(OWL)
    return tmp_path


def test_reads_current_english_terms_without_the_upper_ontology(folder):
    assert read_terms(folder) == {
        "MFOEM:2": Term("rage", ("MFOEM:1",)),
        "SYMP:1": Term("ache", ()),
        "SYMP:2": Term("toe ache", ("SYMP:1",)),
    }


def test_a_missing_file_is_named(folder):
    (folder / OBO_FILE).unlink()
    with pytest.raises(PostlensError, match=rf"{OBO_FILE} .* `postlens data download`"):
        read_terms(folder)


def test_a_cut_file_is_named(folder):
    (folder / OWL_FILES[1]).write_text(OWL[:300])
    with pytest.raises(PostlensError, match=OWL_FILES[1]):
        read_terms(folder)
