"""One post, read once and explained for any head."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import expit

from postlens.core.errors import PostlensError
from postlens.core.explain.attention import Attention, attention_of
from postlens.core.explain.deletions import Deletions
from postlens.core.explain.effects import measure_effects
from postlens.core.explain.passages import top_passages
from postlens.core.explain.subgraph import linked_concepts, top_subgraph
from postlens.core.explain.summary import summarise, telling_words
from postlens.core.reading.assessing import ReadPost
from postlens.core.reading.model import Model
from postlens.core.records import Assessment, Check, Explanation, SpanWeight, TagWeight
from postlens.core.text.mentions import TAGS, Span


class Reading:
    """It holds the post, so keep it out of anything that users share."""

    def __init__(self, model: Model, assessment: Assessment, post: ReadPost) -> None:
        self.assessment = assessment
        self._model, self._post = model, post
        self._deletions: Deletions | None = None
        self._explained: dict[str, Explanation] = {}

    @property
    def deletions(self) -> Deletions:
        # Not a cached_property: before Python 3.12 that locks out every other reading.
        self._deletions = self._deletions or Deletions(self._model, self._post)
        return self._deletions

    def attention(self) -> Attention:
        heads = self._model.scorer.network.config.attention_heads
        return attention_of(self._post, self.deletions, heads)

    def explain(self, head: str = "suicide", top_k: int = 10) -> Explanation:
        chosen = self._model.bundle.head(head)
        if top_k < 0:
            raise PostlensError("top_k cannot be negative. Ask for zero or more edges.")
        if self.assessment.status != "assessed":
            return Explanation(head, self.assessment)
        self._explained = self._explained or self._explain_all_heads()
        edges, whole_graph = top_subgraph(self._model, self.deletions.scored, chosen, top_k)
        return replace(self._explained[head], subgraph=edges, knowledge_effect=whole_graph)

    def _explain_all_heads(self) -> dict[str, Explanation]:
        """The encoder is the cost and it serves all heads, so they are worked out together."""
        model, deletions = self._model, self.deletions
        attention = self.attention()
        tags: dict[str, list[Span]] = defaultdict(list)
        for mention in self.assessment.mentions:
            tags[mention.tag].append((mention.start, mention.end))
        effects = measure_effects(deletions, attention, list(tags.values()))
        passages = top_passages(model, deletions.tallied.tallies, attention)
        paths = model.pmi.paths(self.assessment.mentions)
        concepts = linked_concepts(model, self._post)
        tag_attention = [
            float(deletions.scored.vectors.tag_attention[0, TAGS.index(t)]) for t in tags
        ]
        explanations = [
            Explanation(
                head,
                self.assessment,
                tags=tuple(map(TagWeight, tags, tag_attention, effects.tags[:, column].tolist())),
                paths=paths,
                sentences=_weights(
                    attention.sentence_spans,
                    attention.sentences,
                    effects.sentences[:, column],
                    True,
                ),
                words=_weights(
                    attention.word_spans,
                    attention.words,
                    effects.words[:, column],
                    effects.exact_words,
                ),
                concepts=concepts,
                passage=passages[column],
                baseline_score=float(expit(deletions.baseline[column])),
            )
            for column, head in enumerate(model.bundle.heads)
        ]
        return {explanation.head: explanation for explanation in self._in_words(explanations)}

    def _in_words(self, explanations: list[Explanation]) -> Iterator[Explanation]:
        """Add each head's check and summary."""
        text = self._post.document.text
        named = [telling_words(text, explanation.words, 1) for explanation in explanations]
        # Deleted together, words can undo each other's effects. Then the strongest stands alone.
        named += [telling_words(text, explanation.words, 1, 1) for explanation in explanations]
        log_odds, too_short = self.deletions.without(named)
        for column, explanation in enumerate(explanations):
            together, alone = column, len(explanations) + column
            row = alone if log_odds[alone, column] < log_odds[together, column] else together
            spans = named[row]
            check = Check(spans, float(expit(log_odds[row, column])), bool(too_short[row]))
            checked = replace(explanation, check=check if spans else None)
            card = self._model.bundle.heads[explanation.head].card
            summary = summarise(text, checked, card, self.deletions.log_odds[column])
            yield replace(checked, summary=summary)


def _weights(
    spans: list[Span], attention: np.ndarray, effects: np.ndarray, exact: np.ndarray | bool
) -> tuple[SpanWeight, ...]:
    columns = attention.tolist(), effects.tolist(), np.broadcast_to(exact, len(spans)).tolist()
    return tuple(SpanWeight(*span, *rest) for span, *rest in zip(spans, *columns, strict=True))
