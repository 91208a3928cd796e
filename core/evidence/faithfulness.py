"""Comprehensiveness and sufficiency (DeYoung et al. 2020) of four ways to rank a post's words."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from postlens.core.analyzer import Analyzer
from postlens.core.errors import PostlensError
from postlens.core.records import NEUTRAL_BASELINE
from postlens.core.text.document import delete
from postlens.core.text.sentences import split_words

PERCENTS = (10, 20)
SHAP_EVALUATIONS = 500
_RANDOM_DRAWS = 10


def log_odds_of(analyzer: Analyzer, head: str, texts: Sequence[str]) -> np.ndarray:
    """Score edited texts from scratch. One with no word left is given the neutral baseline."""
    worded = [text if split_words(text) else NEUTRAL_BASELINE for text in texts]
    return analyzer.bundle.head(head).log_odds(analyzer.features(worded))


def shap_values(analyzer: Analyzer, head: str, text: str, batch_size: int = 1) -> np.ndarray:
    """SHAP's partition explainer on the same model and the same words."""
    try:
        import shap
    except ImportError as error:
        raise PostlensError('This needs SHAP. Run `pip install ".[evidence]"`.') from error
    words = split_words(text)

    def tokenizer(piece: str, return_offsets_mapping: bool = True) -> dict[str, Any]:
        spans = split_words(piece)
        return {"input_ids": [piece[start:end] for start, end in spans], "offset_mapping": spans}

    def score(masks: np.ndarray) -> np.ndarray:
        gone = [[words[index] for index in np.flatnonzero(mask == 0)] for mask in masks]
        return log_odds_of(analyzer, head, [delete(text, spans) for spans in gone])

    # SHAP groups the words as it would for any text, but deletes them as we do.
    groups = shap.maskers.Text(tokenizer, mask_token="unused").clustering(text)
    masker = shap.maskers.Partition(np.zeros((1, len(words))), clustering=groups)
    explainer = shap.PartitionExplainer(score, masker)
    kept = np.ones((1, len(words)))
    explained = explainer(kept, max_evals=SHAP_EVALUATIONS, batch_size=batch_size, silent=True)
    values: np.ndarray = explained.values[0]
    return values


def measure_faithfulness(analyzer: Analyzer, head: str, texts: Sequence[str]) -> dict[str, Any]:
    chance = np.random.default_rng(0)
    # Each gives one or more rankings of the words.
    methods: dict[str, Callable[[str], Any]] = {
        "effects": lambda text: [[word.effect for word in analyzer.explain(text, head).words]],
        "SHAP": lambda text: [shap_values(analyzer, head, text)],
        "attention": lambda text: [analyzer.read(text).attention().words],
        "random": lambda text: chance.random((_RANDOM_DRAWS, len(split_words(text)))),
    }
    results = []
    for name, rank in methods.items():
        rank(texts[0])  # SHAP compiles on its first call
        seconds, falls = [], []
        for text in tqdm(texts, name):
            start = time.perf_counter()
            rankings = rank(text)
            seconds.append(time.perf_counter() - start)
            falls += [_falls(analyzer, head, text, np.array(ranking)) for ranking in rankings]
        without, alone = (
            dict(zip(map(str, PERCENTS), row, strict=True)) for row in np.mean(falls, 0).T.tolist()
        )
        results.append(
            {
                "method": name,
                "seconds": float(np.mean(seconds)),
                "comprehensiveness": without,
                "sufficiency": alone,
            }
        )
    return {"head": head, "posts": len(texts), "methods": results}


def _falls(analyzer: Analyzer, head: str, text: str, ranking: np.ndarray) -> np.ndarray:
    """By percent: the fall in log-odds without the top words, and with them alone."""
    words = split_words(text)
    ranked = [words[index] for index in np.argsort(-ranking, kind="stable")]
    counts = [max(1, round(len(words) * percent / 100)) for percent in PERCENTS]
    edits = [delete(text, spans) for count in counts for spans in (ranked[:count], ranked[count:])]
    whole, *edited = log_odds_of(analyzer, head, [text, *edits])
    falls: np.ndarray = whole - np.reshape(edited, (len(PERCENTS), 2))
    return falls
