"""Fetch an encoder once. After that it is only ever read from its folder."""

import sys
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.paths import cache_folder

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

_FILES = ["model.safetensors", "*.json", "vocab.txt", "merges.txt"]
_UNUSED = ["onnx/*", "openvino/*"]


def encoder_folder(name: str = DEFAULT_ENCODER, revision: str | None = DEFAULT_REVISION) -> Path:
    """The folder of the encoder `name`, which is a folder already or a Hugging Face model."""
    if Path(name).is_dir():
        return Path(name)
    folder = cache_folder() / "encoders" / f"{name.replace('/', '--')}@{revision or 'main'}"
    finished = folder / ".finished"
    if not finished.exists():
        _download(name, revision, folder)
        finished.touch()
    return folder


def _download(name: str, revision: str | None, folder: Path) -> None:
    from huggingface_hub import model_info, snapshot_download

    try:
        model_info(name, revision=revision, timeout=15)  # unlike a download, this fails at once
        print(f"Downloading the encoder {name}, once.", file=sys.stderr)
        snapshot_download(
            name,
            revision=revision,
            local_dir=folder,
            allow_patterns=_FILES,
            ignore_patterns=_UNUSED,
        )
        # Offline, the hub client hands back a half-filled folder without complaint.
        for needed in ("model.safetensors", "config.json", "tokenizer.json"):
            (folder / needed).stat()
    except Exception as error:
        raise PostlensError(
            f"Could not download the encoder {name} ({type(error).__name__}). Connect to "
            f"huggingface.co once, or copy {folder.parent} from a machine that has it."
        ) from error
