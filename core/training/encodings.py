"""The corpus's encodings, kept on disk so that each is computed once."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from postlens.core.encoding.encoder import Encoder, Encoding
from postlens.core.text.sentences import Utterance

_SHARD_WINDOWS = 8192


def cached_encodings(
    encoder: Encoder, windows: Iterable[Utterance], folder: Path
) -> dict[Utterance, Encoding]:
    """Encode the windows that `folder`, which belongs to this one encoder, does not hold yet."""
    folder.mkdir(parents=True, exist_ok=True)
    keys = {_key(window): window for window in dict.fromkeys(windows)}
    stored = {key: one for index in folder.glob("*.json") for key, one in _load(index).items()}
    missing = [key for key in keys if key not in stored]
    for start in tqdm(range(0, len(missing), _SHARD_WINDOWS), "Encoding", disable=not missing):
        shard = missing[start : start + _SHARD_WINDOWS]
        encodings = encoder([keys[key] for key in shard])
        rows = np.concatenate([part for one in encodings for part in ([one.vector], one.words)])
        index = folder / f"{shard[0]}.json"
        np.save(index.with_suffix(".npy"), rows.astype(np.float16))
        # The index goes last and whole, so a killed run leaves no half-written shard in use.
        sizes = {key: len(one.words) for key, one in zip(shard, encodings, strict=True)}
        index.with_suffix(".partial").write_text(json.dumps(sizes))
        index.with_suffix(".partial").replace(index)
        stored |= _load(index)
    return {window: stored[key] for key, window in keys.items()}


def _key(window: Utterance) -> str:
    return hashlib.sha256(json.dumps(window).encode()).hexdigest()[:20]


def _load(index: Path) -> dict[str, Encoding]:
    rows = np.asarray(np.load(index.with_suffix(".npy"), mmap_mode="r"))
    encodings, row = {}, 0
    for key, words in json.loads(index.read_text()).items():
        encodings[key] = Encoding(rows[row], rows[row + 1 : row + 1 + words])
        row += 1 + words
    return encodings
