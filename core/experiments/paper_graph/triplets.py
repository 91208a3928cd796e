"""Triplets from text by REBEL (Huguet Cabot and Navigli 2021), or a model that writes like it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from tqdm import tqdm

from postlens.core.errors import PostlensError
from postlens.models.float_encoder import best_device

_FRAMING = ("<s>", "</s>", "<pad>")
_SENTENCES_A_CALL = 16
_MOST_TOKENS = 256


class Triplet(NamedTuple):
    head: str
    relation: str
    tail: str


def parse_triplets(generated: str) -> list[Triplet]:
    """Read `<triplet> head <subj> tail <obj> relation`, where a head may take several tails."""
    for mark in _FRAMING:
        generated = generated.replace(mark, " ")
    triplets = []
    for group in generated.split("<triplet>")[1:]:
        head, *links = group.split("<subj>")
        for link in links:
            tail, relation, *_ = *link.split("<obj>"), ""
            triplet = Triplet(*(" ".join(part.split()) for part in (head, relation, tail)))
            if all(triplet):  # generation can stop halfway
                triplets.append(triplet)
    return triplets


def extract_triplets(model_name: str, sentences: Sequence[str]) -> Iterator[Triplet]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(model_name)
        model = AutoModelForSeq2SeqLM.from_pretrained(model_name).to(best_device()).eval()
    except (OSError, ValueError) as error:
        raise PostlensError(
            f"Could not load {model_name} as a sequence-to-sequence model "
            f"({type(error).__name__}). Check its name or folder, and the connection."
        ) from None
    by_length = sorted(sentences, key=len)
    for start in tqdm(range(0, len(by_length), _SENTENCES_A_CALL), "Finding triplets"):
        tokens = tokenizer(
            by_length[start : start + _SENTENCES_A_CALL],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            return_tensors="pt",
            return_token_type_ids=False,
        )
        with torch.inference_mode():
            generated = model.generate(
                **tokens.to(model.device), max_length=_MOST_TOKENS, num_beams=3
            )
        # The three marks are special tokens, so those must be kept.
        for text in tokenizer.batch_decode(generated, skip_special_tokens=False):
            yield from parse_triplets(text)
