"""Two ways of measuring that give figures like DepressionX's from far simpler models."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from postlens.core.data.examples import english_key
from postlens.core.evaluation.metrics import ordinal_metrics
from postlens.core.experiments.results import Figures, Result, Table, by_seed
from postlens.core.tables.reading import open_table

_TEST_SHARE = 0.2
_WEIGHTED = {"weighted_precision": "Precision", "weighted_recall": "Recall", "weighted_f1": "F1"}

Posts = tuple[np.ndarray, np.ndarray]  # texts and labels


def published_figures(folder: Path, seeds: range) -> Result:
    """It reads the two files as published, with none of the cleaning that training gets."""
    d1 = _read(folder / "severity/Reddit_depression_dataset.csv")
    d2 = _read(folder / "depsign/new_kayal.csv")
    distinct = without_duplicates(d2)
    tables = {
        "d1": Table(
            "D1, with the metric's arguments in either order",
            "Weighted averages, for a model that always answers “minimal”. Swapped, the weights "
            "come from the answers, so the levels that are never named do not count.",
            "Scored as",
            constant_answer(d1, seeds),
        ),
        "d2": Table(
            "D2, with and without its duplicates",
            "Weighted averages, for TF-IDF and a linear SVM.",
            "Rows",
            {
                f"All {len(d2[0]):,} rows": word_counts(d2, seeds),
                f"The {len(distinct[0]):,} distinct texts": word_counts(distinct, seeds),
            },
        ),
    }
    method = (
        f"Mean ± standard deviation over {len(seeds)} random splits, stratified by level, "
        f"with {_TEST_SHARE:.0%} for testing."
    )
    return Result("published", method, tables)


def constant_answer(posts: Posts, seeds: range) -> dict[str, Figures]:
    straight, swapped = [], []
    for seed in seeds:
        *_, known, truth = _split(posts, seed)
        answers = np.full_like(truth, np.bincount(known).argmax())
        straight.append(_weighted(truth, answers))
        swapped.append(_weighted(answers, truth))
    return {"(truth, answer)": by_seed(straight), "(answer, truth)": by_seed(swapped)}


def word_counts(posts: Posts, seeds: range) -> Figures:
    runs = []
    for seed in seeds:
        train, test, known, truth = _split(posts, seed)
        model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=seed))
        seen = set(map(english_key, train))
        repeated = float(np.mean([english_key(text) in seen for text in test]))
        answers = model.fit(train, known).predict(test)
        runs.append(_weighted(truth, answers) | {"Test rows also in training": repeated})
    return by_seed(runs)


def without_duplicates(posts: Posts) -> Posts:
    texts, labels = posts
    firsts: dict[str, int] = {}
    for row, text in enumerate(texts):
        firsts.setdefault(english_key(text), row)
    rows = list(firsts.values())
    return texts[rows], labels[rows]


def _read(path: Path) -> Posts:
    """Both files end in a column of text and a column of labels."""
    *_, texts, labels = zip(*(row.values() for row in open_table(path).rows()), strict=True)
    return np.array(texts, object), np.unique(labels, return_inverse=True)[1]


def _split(posts: Posts, seed: int) -> list[np.ndarray]:
    return list(
        train_test_split(*posts, test_size=_TEST_SHARE, stratify=posts[1], random_state=seed)
    )


def _weighted(truth: np.ndarray, answers: np.ndarray) -> dict[str, float]:
    metrics = ordinal_metrics(truth, answers, int(max(truth.max(), answers.max())) + 1)
    return {title: metrics[name] for name, title in _WEIGHTED.items()}
