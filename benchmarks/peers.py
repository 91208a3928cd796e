"""Postlens beside its peers, on the same posts in one run: `python -m benchmarks.peers`.

It needs the public data sets and the `evidence` extra, and downloads RoBERTa-base once.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from postlens.core import Analyzer
from postlens.core.data.public_sets import load_reddit27
from postlens.core.encoding.download import encoder_folder
from postlens.core.encoding.encoder import Encoder
from postlens.core.evidence.faithfulness import shap_values
from postlens.core.paths import data_folder
from postlens.core.reading.windows import windows_of
from postlens.core.text.document import Document

POSTS = 200
ROUNDS = 3
ROBERTA_POSTS = 64


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def roberta_classifier() -> Callable[[list[str]], None]:
    """Its last layer is untrained, which changes nothing of its speed."""
    folder = encoder_folder("FacebookAI/roberta-base", None)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder).eval()

    @torch.inference_mode()
    def classify(texts: list[str]) -> None:
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), 4):
            batch = texts[start : start + 4]
            model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    return classify


def report(name: str, ratios: list[float], target: str) -> None:
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{name:<48}{statistics.median(ratios):7.2f}  {spread:<20}{target}", flush=True)


def compare_assessing(analyzer: Analyzer, bare: SentenceTransformer, texts: list[str]) -> None:
    """Each round has new posts, so that no round gains from the words of the one before."""
    tensors, classify = analyzer.bundle.tensors, roberta_classifier()
    encoder = Encoder(encoder_folder(), tensors["adapter"], tensors["ranges"])
    rounds = []
    for start in range(0, POSTS * ROUNDS, POSTS):
        posts = texts[start : start + POSTS]
        sentences = [sentence for post in posts for sentence in Document.of(post).utterances]
        windows = [window.utterance for sentence in sentences for window in windows_of(sentence)]
        few = posts[:ROBERTA_POSTS]
        rounds.append(
            (
                seconds(partial(analyzer.assess, posts)),
                seconds(partial(bare.encode, posts)),
                seconds(partial(encoder, windows)),
                seconds(partial(classify, few)) / seconds(partial(analyzer.assess, few)),
            )
        )
    report("assess, posts a second", [POSTS / ours for ours, *_ in rounds], "")
    report("encode on MiniLM-L6, posts a second", [POSTS / row[1] for row in rounds], "")
    report("assess, times as fast as encode", [row[1] / row[0] for row in rounds], "target 2")
    report("assess, times as fast as RoBERTa-base", [row[3] for row in rounds], "target 10")
    shares = [1 - row[2] / row[0] for row in rounds]
    report("assess, share of time outside the encoder", shares, "target under 0.2")


def compare_explaining(analyzer: Analyzer, bare: SentenceTransformer, texts: list[str]) -> None:
    posts = [text for text in texts if 190 <= len(text.split()) <= 210][:9]
    ours = [seconds(partial(analyzer.explain, post)) for post in posts]
    encoded = [min(seconds(partial(bare.encode, post)) for _ in range(3)) for post in posts]
    report("explain 200 words, seconds", ours, "")
    ratios = [own / one for own, one in zip(ours, encoded, strict=True)]
    report("explain, in encodes of that post", ratios, "target at most 20")
    for batch_size, name, target in ((1, "unbatched", "target 20"), (64, "batched", "")):
        shap = partial(shap_values, analyzer, "suicide", batch_size=batch_size)
        ratios = [seconds(partial(shap, posts[index])) / ours[index] for index in range(ROUNDS)]
        report(f"explain, times as fast as SHAP, {name}", ratios, target)


def main() -> None:
    logging.set_verbosity_error()
    texts = [example.text for example in load_reddit27(data_folder()) if example.split == "test"]
    random.Random(0).shuffle(texts)
    analyzer, bare = Analyzer.load(), SentenceTransformer(str(encoder_folder()))
    warm_up = texts[-50:]
    analyzer.assess(warm_up)
    bare.encode(warm_up)
    shap_values(analyzer, "suicide", "The first call compiles some of its code.")
    analyzer.explain(warm_up[0])
    compare_assessing(analyzer, bare, texts)
    compare_explaining(analyzer, bare, texts)


if __name__ == "__main__":
    main()
