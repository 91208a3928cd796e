"""What int8 costs, against the same weights in float32: `python -m benchmarks.precision`.

It scores a sample of each head's test posts, so it needs the public data sets.
"""

import random
from dataclasses import replace

import numpy as np
from sklearn.metrics import roc_auc_score

from postlens.core import Analyzer
from postlens.core.data.corpus import load_corpus
from postlens.core.paths import data_folder
from postlens.core.text.document import Document

MOST_POSTS = 800  # of each head


def main() -> None:
    tested = [example for example in load_corpus(data_folder()) if example.split == "test"]
    random.Random(0).shuffle(tested)
    tested = [example for example in tested if not Document.of(example.text).refusal()]
    int8 = Analyzer.load()
    bundle = int8.bundle
    float32 = Analyzer(replace(bundle, tensors=bundle.tensors | {"ranges": {}}))
    samples = {name: [e for e in tested if name in e.labels][:MOST_POSTS] for name in bundle.heads}
    texts = list({example.text for sample in samples.values() for example in sample})
    assessed = [dict(zip(texts, one.assess(texts), strict=True)) for one in (int8, float32)]
    print("Target: AUROC falls by 0.005 at most.")
    for name, sample in samples.items():
        cases = [e.labels[name] >= bundle.heads[name].card.positive_from for e in sample]
        fast, exact = (np.array([by[e.text].heads[name].score for e in sample]) for by in assessed)
        gaps = np.abs(fast - exact)
        print(
            f"{name:<12}AUROC {roc_auc_score(cases, fast) - roc_auc_score(cases, exact):+.4f} "
            f"in int8; scores differ by {gaps.mean():.3f} on average, {gaps.max():.3f} at most"
        )


if __name__ == "__main__":
    main()
