"""From texts to assessments."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scipy.special import softmax

from postlens.core.errors import PostlensError
from postlens.core.reading.model import Model
from postlens.core.reading.statements import clipped_statements, find_statements
from postlens.core.reading.windows import Read, Window
from postlens.core.records import MOST_CHARACTERS, Assessment, Coverage, HeadScore
from postlens.core.text.document import Document
from postlens.models.heads import Features, Head, scores

_CHUNK_CHARACTERS = 100_000  # enough to fill the encoder's batches, in bounded memory
_CHUNK_POSTS = 512


@dataclass(frozen=True)
class ReadPost:
    document: Document
    read: Read

    @property
    def windows(self) -> list[Window]:
        return [window for sentence in self.document.utterances for window in self.read[sentence]]


def check_text(text: str) -> None:
    if not isinstance(text, str):
        raise PostlensError(f"A post must be text, not {type(text).__name__}. Pass a string.")
    if len(text) > MOST_CHARACTERS:
        raise PostlensError(
            f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. "
            "Split it into parts."
        )


def chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    characters = 0
    for text in texts:
        chunk.append(text)
        characters += len(text)
        if characters >= _CHUNK_CHARACTERS or len(chunk) == _CHUNK_POSTS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def read_posts(model: Model, documents: Sequence[Document]) -> list[ReadPost]:
    read = model.reader((s for document in documents for s in document.utterances), model.encoder)
    return [ReadPost(document, read) for document in documents]


def assess_texts(model: Model, texts: Sequence[str]) -> list[tuple[Assessment, ReadPost]]:
    documents = [Document.of(text) for text in texts]
    reasons = [document.refusal() for document in documents]
    posts = read_posts(model, [d for d, why in zip(documents, reasons, strict=True) if not why])
    scored = iter(zip(posts, _head_scores(model, posts), strict=True))
    results = []
    for document, reason in zip(documents, reasons, strict=True):
        # A text that cannot be scored may still hold a statement.
        post, heads = (
            (ReadPost(document, model.reader.rules(document.utterances)), {})
            if reason
            else next(scored)
        )
        results.append((_assessment(model, post, heads, reason), post))
    return results


def _head_scores(model: Model, posts: list[ReadPost]) -> list[dict[str, HeadScore]]:
    if not posts:
        return []
    features = model.scorer.features([post.windows for post in posts])
    heads = model.bundle.heads
    by_head = [_scores_of(head, features) for head in heads.values()]
    return [dict(zip(heads, row, strict=True)) for row in zip(*by_head, strict=True)]


def _scores_of(head: Head, features: Features) -> Iterator[HeadScore]:
    logits, names = head.logits(features), head.card.levels
    probabilities = softmax(logits, axis=1)
    likeliest = (logits + head.level_shift).argmax(1)
    for row, score in enumerate(scores(probabilities, head.card.positive_from).tolist()):
        levels = dict(zip(names, probabilities[row].tolist(), strict=True)) if names else None
        level = names[likeliest[row]] if names else None
        yield HeadScore(score, score >= head.threshold, head.threshold, levels, level)


def _assessment(
    model: Model, post: ReadPost, heads: dict[str, HeadScore], reason: str | None
) -> Assessment:
    document = post.document
    mentions = [
        mention.shifted(sentence.start)
        for sentence, utterance in zip(document.sentences, document.utterances, strict=True)
        for window in post.read[utterance]
        for mention in window.mentions
    ]
    clipped = list(clipped_statements(document, post.read, model.reader.rules.lexicon))
    mentions += [statement.mention for statement in clipped]
    statements = find_statements(document, post.read, model.reader.rules) + clipped
    words = sum(len(window.words) for window in post.windows)
    return Assessment(
        status="cannot_assess" if reason else "assessed",
        reason=reason,
        heads=heads,
        mentions=tuple(sorted(mentions, key=lambda mention: (mention.start, mention.end))),
        statements=tuple(sorted(statements, key=lambda statement: statement.start)),
        coverage=Coverage(words, len(document.sentences), document.speaker),
        bundle_version=model.bundle.version,
    )
