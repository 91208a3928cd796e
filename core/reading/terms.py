"""Words and word pairs as TF-IDF, and its SVD."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from postlens.core.encoding.tokens import readable

_TERM = re.compile(r"\w+")
_MOST_TERMS = 20_000
_FEWEST_POSTS = 5  # so that the bundle holds no wording peculiar to one writer


def terms_of(text: str) -> list[str]:
    words = _TERM.findall(readable(text).lower().replace("'", ""))
    return words + [f"{first} {second}" for first, second in pairwise(words)]


def count_rows(rows: Sequence[Sequence[int]], columns: int) -> csr_array:
    """A row for each list of column numbers, counting how often each occurs."""
    ends = np.cumsum([0, *map(len, rows)])
    indices = np.fromiter(chain.from_iterable(rows), np.int64)
    counts = csr_array((np.ones(len(indices)), indices, ends), shape=(len(rows), columns))
    counts.sum_duplicates()
    return counts


class Vocabulary:
    def __init__(self, terms: list[str], idf: np.ndarray, components: np.ndarray) -> None:
        self.terms, self.idf = terms, idf
        self.components = components.astype(np.float32)  # (terms, dimensions)
        self._numbers = {term: number for number, term in enumerate(terms)}

    @classmethod
    def fit(cls, posts: Sequence[list[str]], dimensions: int, seed: int) -> "Vocabulary":
        """Fit on each training post's terms."""
        from sklearn.decomposition import TruncatedSVD

        holders = Counter(chain.from_iterable(dict.fromkeys(terms) for terms in posts))
        common = holders.most_common(_MOST_TERMS)
        terms = sorted(term for term, count in common if count >= _FEWEST_POSTS)
        idf = 1 + np.log((1 + len(posts)) / (1 + np.array([holders[term] for term in terms])))
        plain = cls(terms, idf.astype(np.float32), np.empty((len(terms), 0)))
        tfidf = plain.tfidf(count_rows([plain.numbers(post) for post in posts], len(terms)))
        svd = TruncatedSVD(dimensions, random_state=seed).fit(tfidf)
        return cls(terms, plain.idf, svd.components_.T.astype(np.float16))

    def tensors(self) -> dict[str, np.ndarray]:
        return {"idf": self.idf, "components": self.components.astype(np.float16)}

    def numbers(self, terms: list[str]) -> list[int]:
        return [number for number in map(self._numbers.get, terms) if number is not None]

    def tfidf(self, counts: csr_array) -> csr_array:
        weights = (1 + np.log(counts.data)) * self.idf[counts.indices]
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return csr_array((weights.astype(np.float32), counts.indices, counts.indptr), counts.shape)
