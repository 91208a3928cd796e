"""The library's entry point."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.explain.reading import Reading
from postlens.core.heads.versions import active_bundle
from postlens.core.reading.assessing import assess_texts, check_text, chunks, read_posts
from postlens.core.reading.memory import release_free_memory
from postlens.core.reading.model import Model
from postlens.core.records import Assessment, Explanation
from postlens.core.text.document import Document
from postlens.models.bundle import Bundle
from postlens.models.heads import Features


class Analyzer:
    """Scores and explains posts. It keeps none of them, and threads may share it."""

    def __init__(self, bundle: Bundle, threads: int | None = None) -> None:
        self._model = Model.of(bundle, threads)
        self.bundle, self.pmi = bundle, self._model.pmi

    @classmethod
    def load(cls, folder: str | Path | None = None, threads: int | None = None) -> "Analyzer":
        """The bundle in `folder`, or else the shipped one with what a lead has approved."""
        return cls(Bundle.load(Path(folder or active_bundle())), threads)

    def assess(self, texts: Iterable[str]) -> list[Assessment]:
        """An assessment for each text, in order."""

        def assess_chunk(chunk: list[str]) -> list[Assessment]:
            assessments = [assessment for assessment, _ in assess_texts(self._model, chunk)]
            if len(chunk) > 1:
                release_free_memory()
            return assessments

        # While one chunk is in the encoder, the other runs its rules.
        pool = ThreadPoolExecutor(2)
        try:
            return [one for some in pool.map(assess_chunk, chunks(_checked(texts))) for one in some]
        finally:
            pool.shutdown(cancel_futures=True)

    def explain(self, text: str, head: str = "suicide", top_k: int = 10) -> Explanation:
        """Why `head` gave `text` its score, with the `top_k` heaviest knowledge edges."""
        self.bundle.head(head)
        return self.read(text).explain(head, top_k)

    def read(self, text: str) -> Reading:
        """Assess a text and keep its encodings, to explain it for any head without more of them."""
        check_text(text)
        return Reading(self._model, *assess_texts(self._model, [text])[0])

    def features(self, texts: Iterable[str]) -> Features:
        """What a head reads, for texts that can be assessed."""
        parts = []
        for chunk in chunks(_checked(texts)):
            documents = [Document.of(text) for text in chunk]
            if not all(document.sentences for document in documents):
                raise PostlensError("A post has no words to score. Leave such posts out.")
            posts = read_posts(self._model, documents)
            parts.append(self._model.scorer.features([post.windows for post in posts]))
        return Features.joined(parts)


def _checked(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise PostlensError("This takes a list of posts. For one post, pass [text].")
    texts = list(texts)
    for text in texts:
        check_text(text)
    return texts
