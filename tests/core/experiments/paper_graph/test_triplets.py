import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BartConfig, BartForConditionalGeneration, PreTrainedTokenizerFast

from postlens.core.errors import PostlensError
from postlens.core.experiments.paper_graph.triplets import extract_triplets, parse_triplets

LESSONS = {
    "worry brings insomnia": "<triplet> insomnia <subj> worry <obj> cause </s>",
    "sadness is an emotion": "<triplet> sadness <subj> emotion <obj> kind </s>",
}


@pytest.mark.parametrize(
    ("generated", "triplets"),
    [
        (
            "<s><triplet> low mood <subj> major depression <obj> symptom of <subj> grief <obj> has "
            "cause <triplet> grief <subj> emotion <obj> subclass of</s><pad><pad>",
            [
                ("low mood", "symptom of", "major depression"),
                ("low mood", "has cause", "grief"),
                ("grief", "subclass of", "emotion"),
            ],
        ),
        ("<triplet>a<subj>b<obj>r<triplet> c <subj> d", [("a", "r", "b")]),
        ("<triplet> <subj> b <obj> r <triplet> a <obj> r", []),
        ("a <subj> b <obj> r", []),
        ("", []),
    ],
)
def test_rebels_format(generated, triplets):
    assert parse_triplets(generated) == triplets


def teach_a_tiny_bart(folder):
    words = dict.fromkeys(
        ["<s>", "<pad>", "</s>", *" ".join([*LESSONS, *LESSONS.values()]).split()]
    )
    splitter = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<pad>"))
    splitter.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=splitter, pad_token="<pad>")
    tokenizer.add_tokens(["<triplet>", "<subj>", "<obj>"], special_tokens=True)
    shape = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    sides = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in shape.items()}
    torch.manual_seed(0)
    config = BartConfig(vocab_size=len(words), d_model=32, dropout=0.0, init_std=0.2, **sides)
    model = BartForConditionalGeneration(config)
    inputs = tokenizer(list(LESSONS), padding=True, return_tensors="pt")
    labels = tokenizer(list(LESSONS.values()), return_tensors="pt").input_ids
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(40):
        optimizer.zero_grad()
        model(inputs.input_ids, inputs.attention_mask, labels=labels).loss.backward()
        optimizer.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def test_generation_keeps_the_marks(tmp_path):
    teach_a_tiny_bart(tmp_path)
    found = set(extract_triplets(str(tmp_path), list(LESSONS)))
    assert found == {("insomnia", "cause", "worry"), ("sadness", "kind", "emotion")}


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(PostlensError, match="sequence-to-sequence"):
        list(extract_triplets(str(tmp_path), ["a sentence"]))
