"""A batch of training posts through the network, with gradients."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array
from torch_geometric.utils import scatter

from postlens.core.reading.batches import post_batch, sentence_batch, window_counts
from postlens.core.reading.terms import count_rows
from postlens.core.training.prepared import Prepared
from postlens.models.network import Network, Posts


def training_posts(
    network: Network, data: Prepared, rows: Sequence[int], padding: np.ndarray | None = None
) -> Posts:
    """With `padding`, post i also holds `padding[i, j]` copies of post j."""
    vocabulary = data.reader.vocabulary
    windows = [window for row in rows for window in data.windows[row]]
    post = np.repeat(np.arange(len(rows)), [len(data.windows[row]) for row in rows])
    tally = scatter(network.read(sentence_batch(windows)).tally, torch.from_numpy(post))
    owners = count_rows(post[:, None].tolist(), len(rows)).T.tocsr()
    counts = owners @ window_counts(windows, len(vocabulary.terms), network.config.concepts)
    if padding is not None:
        tally = tally + torch.from_numpy(padding).float() @ tally
        counts = counts + csr_array(padding) @ counts
    return post_batch(tally, counts, vocabulary)[0]
