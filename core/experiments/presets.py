"""Each model as settings of the product's network. All are pinned, so a new default moves none."""

from typing import Any

Settings = dict[str, Any]

# `delta` and `paper_pmi` go to the PMI table, and the rest to `NetworkConfig`.
WHOLE: Settings = {
    "hidden": 128,
    "attention_heads": 4,
    "feed_forward": 256,
    "knowledge_hidden": 64,
    "gat_heads": 2,
    "dropout": 0.1,
    "tag_graph": True,
    "tag_nodes": True,
    "encoded_nodes": True,
    "gcn": True,
    "cls_pooler": True,
    "word_level": True,
    "sentence_level": True,
    "post_level": True,
    "knowledge": True,
    "knowledge_per_post": True,
    "pooled_vector": True,
    "delta": 0.1,
    "paper_pmi": False,
}
NO_TEXT_ATTENTION = dict.fromkeys(("word_level", "sentence_level", "post_level"), False)

CNSGL = WHOLE | NO_TEXT_ATTENTION | {"knowledge": False, "pooled_vector": False}
CNSGL_PAPER = CNSGL | {"encoded_nodes": False, "paper_pmi": True}

DEPRESSIONX = WHOLE | {"tag_graph": False, "pooled_vector": False}
DEPRESSIONX_PAPER = DEPRESSIONX | {"knowledge_per_post": False}
DEPRESSIONX_TEXT = DEPRESSIONX | {"knowledge": False}

RECIPE: Settings = {
    "batch_posts": 64,
    "learning_rate": 2e-3,
    "weight_decay": 0.05,
    "head_dropout": 0.2,
    "beta": 3.0,
    "contrastive": 0.0,
    "temperature": 0.5,
}
CONTRASTIVE_RECIPE = RECIPE | {"contrastive": 0.1}
HARD_LABEL_RECIPE = RECIPE | {"beta": None}
