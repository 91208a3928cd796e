"""Uploads as files, in the user's private folder, for as long as it takes to read them."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile

from postlens.core.paths import home_folder

_LONGEST_NAME = 60  # characters, from its end, so that the suffix stays


def upload_folder() -> Path:
    return _emptied_once(home_folder() / "uploads")


@contextmanager
def as_files(uploads: Sequence[UploadedFile]) -> Iterator[list[Path]]:
    upload_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=upload_folder()) as scratch:
        paths = [
            Path(scratch, str(number), Path(upload.name).name[-_LONGEST_NAME:])
            for number, upload in enumerate(uploads)
        ]
        for path, upload in zip(paths, uploads, strict=True):
            path.parent.mkdir()
            path.write_bytes(upload.getbuffer())
        yield paths


@cache
def _emptied_once(folder: Path) -> Path:
    """A crash in mid-read would leave a file of posts there, which no purge would find."""
    shutil.rmtree(folder, ignore_errors=True)
    return folder
