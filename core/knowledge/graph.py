"""The knowledge graph: concepts, and typed edges that each name their source."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

GRAPH_FILE = Path(__file__).with_name("graph.json")
MODEL_WRITTEN = "model-written"


@dataclass(frozen=True)
class Concept:
    name: str
    summary: str  # model-written, whatever the concept's source
    cues: tuple[str, ...]  # phrases that link a post to it
    source: str  # its ontology terms, or MODEL_WRITTEN
    kind: str
    exceptions: tuple[str, ...] = ()  # phrases that hold a cue but mean something else


@dataclass(frozen=True)
class Edge:
    """Reads "source relation target". Both ends are indices into the graph's concepts."""

    source: int
    relation: str
    target: int
    provenance: str


@dataclass(frozen=True)
class KnowledgeGraph:
    concepts: tuple[Concept, ...]
    edges: tuple[Edge, ...]
    tag_concepts: dict[str, int]  # each tag's central concept

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        concepts = tuple(
            Concept(**entry | {key: tuple(entry[key]) for key in ("cues", "exceptions")})
            for entry in stored["concepts"]
        )
        edges = tuple(Edge(**entry) for entry in stored["edges"])
        return cls(concepts, edges, dict(stored["tag_concepts"]))

    @classmethod
    def default(cls) -> Self:
        """The graph that `postlens knowledge build` last wrote. Training copies it to a bundle."""
        return cls.from_dict(json.loads(GRAPH_FILE.read_bytes()))

    def to_json(self) -> str:
        """One concept or edge a line, so that a rebuild gives a readable diff."""
        concepts, edges = (
            ",\n".join(json.dumps(asdict(record)) for record in records)
            for records in (self.concepts, self.edges)
        )
        return (
            f'{{"tag_concepts": {json.dumps(self.tag_concepts)},\n'
            f'"concepts": [\n{concepts}\n],\n"edges": [\n{edges}\n]}}\n'
        )
