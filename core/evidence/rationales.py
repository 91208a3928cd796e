"""Do the words that we point to agree with the words that IRF's annotators marked?"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from postlens.core.data.examples import Example
from postlens.core.records import Explanation


def measure_agreement(explained: Iterable[tuple[Example, Explanation]]) -> list[dict[str, Any]]:
    """By head and method, how well a post's marked words are ranked, averaged over posts."""
    measured = defaultdict(list)
    for example, explanation in explained:
        if (span := example.rationale_span(explanation.head)) is None:
            continue
        marked = [word.start < span[1] and span[0] < word.end for word in explanation.words]
        if any(marked) and not all(marked):
            rankings = {
                "effects": [word.effect for word in explanation.words],
                "attention": [word.attention for word in explanation.words],
            }
            for method, ranking in rankings.items():
                measured[explanation.head, method].append(
                    (roc_auc_score(marked, ranking), average_precision_score(marked, ranking))
                )
    return [
        {"head": head, "posts": len(rows), "method": method}
        | dict(zip(("auroc", "average_precision"), np.mean(rows, 0).tolist(), strict=True))
        for (head, method), rows in sorted(measured.items())
    ]
