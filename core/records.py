"""What `Analyzer` returns. Every span is an offset into the untouched text, which none holds."""

import json
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

from postlens.core.text.mentions import URGENT_CONTEXTS, Context, Mention, Span, most_urgent

if TYPE_CHECKING:
    from postlens.models.heads import HeadCard

MOST_CHARACTERS = 200_000
MOST_EDGES = 30  # that a page offers
NEUTRAL_BASELINE = "This is a post."  # stands in where a deletion leaves too little to assess


def _as_json(record: Any) -> dict[str, Any]:
    plain: dict[str, Any] = json.loads(json.dumps(asdict(record)))
    return plain


@dataclass(frozen=True)
class HeadScore:
    score: float  # calibrated; for an ordinal head, the probability of moderate or worse
    flagged: bool
    threshold: float
    levels: dict[str, float] | None = None  # ordinal heads only, mildest first
    level: str | None = None


@dataclass(frozen=True)
class Statement:
    """A sentence, or part of a very long one, that speaks of suicide or self-harm."""

    start: int
    end: int
    context: Context
    mention: Mention  # the words that were found, with the cue for their context
    question: Span | None = None  # in a transcript, what was asked


@dataclass(frozen=True)
class Coverage:
    words: int  # all were read
    sentences: int
    speaker: str | None = None  # in a transcript, whose turns were scored


@dataclass(frozen=True)
class Assessment:
    status: Literal["assessed", "cannot_assess"]
    reason: str | None
    heads: dict[str, HeadScore]
    mentions: tuple[Mention, ...]
    statements: tuple[Statement, ...]
    coverage: Coverage
    bundle_version: str

    @property
    def statement(self) -> Context | None:
        """The most urgent context among the statements."""
        return most_urgent(statement.context for statement in self.statements)

    @property
    def needs_reading_now(self) -> bool:
        return self.statement in URGENT_CONTEXTS

    def headline_level(self, card: "HeadCard") -> str | None:
        """The level to name, unless it would reassure beside a statement or a flag."""
        result = self.heads[card.name]
        reassures = result.level in card.levels[: card.positive_from]
        return None if reassures and (self.statements or result.flagged) else result.level

    def to_dict(self) -> dict[str, Any]:
        plain = _as_json(self)
        plain["heads"] = {
            name: {key: value for key, value in head.items() if value is not None}
            for name, head in plain["heads"].items()
        }
        return plain


@dataclass(frozen=True)
class TagWeight:
    tag: str
    attention: float  # from CLS; the post's own node takes the rest
    effect: float  # of deleting all its mentions


@dataclass(frozen=True)
class SpanWeight:
    """A sentence or a word. Attention sums to 1 over a post's sentences, and over its words."""

    start: int
    end: int
    attention: float
    effect: float  # log-odds of the score, minus log-odds once these words are deleted
    exact: bool = True  # otherwise the effect is an estimate


@dataclass(frozen=True)
class PathStep:
    """How often, in the training posts, `source` is first mentioned before `target`."""

    source: str
    target: str
    count: int
    expected: float
    pmi: float
    low: float  # 95% interval of the PMI
    high: float
    supported: bool  # "tends to be mentioned before"


@dataclass(frozen=True)
class TagPath:
    tags: tuple[str, ...]  # in order of first mention
    steps: tuple[PathStep, ...]


@dataclass(frozen=True)
class ConceptLink:
    concept: str
    summary: str  # model-written
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class SubgraphEdge:
    source: str
    relation: str
    target: str
    weight: float  # from the learned edge scorer, 0 to 1
    provenance: str
    cumulative_effect: float  # of taking this edge and all before it out of the graph


@dataclass(frozen=True)
class Check:
    """An edit that the user can repeat: without these words, the score becomes `score_without`."""

    spans: tuple[Span, ...]
    score_without: float
    against_baseline: bool  # too little would be left, so this is the neutral baseline's score


@dataclass(frozen=True)
class Passage:
    """The part of a long text that scores highest on its own."""

    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Explanation:
    """For a post that cannot be assessed, only `head` and `assessment` are filled."""

    head: str
    assessment: Assessment
    summary: tuple[str, ...] = ()  # plain sentences; they quote the post, so show them as text
    tags: tuple[TagWeight, ...] = ()
    paths: tuple[TagPath, ...] = ()
    sentences: tuple[SpanWeight, ...] = ()
    words: tuple[SpanWeight, ...] = ()
    concepts: tuple[ConceptLink, ...] = ()
    subgraph: tuple[SubgraphEdge, ...] = ()  # heaviest first, so any prefix is a top-K
    knowledge_effect: float = 0.0  # of the whole knowledge graph, in log-odds
    check: Check | None = None
    passage: Passage | None = None
    baseline_score: float | None = None  # of NEUTRAL_BASELINE

    def to_dict(self) -> dict[str, Any]:
        return _as_json(self) | {"assessment": self.assessment.to_dict()}
