"""The network's shape. A paper's own model, or an ablation, is this network with parts off."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NetworkConfig:
    width: int  # of the encoder's vectors
    word_width: int
    tags: int
    contexts: int
    concepts: int
    edges: int
    relations: int
    svd: int = 64
    hidden: int = 128
    attention_heads: int = 4
    feed_forward: int = 256
    knowledge_hidden: int = 64
    gat_heads: int = 2
    dropout: float = 0.1

    # CNSGL
    tag_graph: bool = True
    tag_nodes: bool = True
    encoded_nodes: bool = True  # otherwise nodes carry TF-IDF and its SVD alone, as in the paper
    gcn: bool = True
    cls_pooler: bool = True  # otherwise the mean of the nodes

    # DepressionX
    word_level: bool = True
    sentence_level: bool = True
    post_level: bool = True
    knowledge: bool = True
    knowledge_per_post: bool = True  # otherwise one vector for all posts, as in the paper

    pooled_vector: bool = True  # heads also read the encoder's own vector
