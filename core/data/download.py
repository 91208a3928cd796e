"""Download the open data sets. A file appears only once it is whole and its sha256 is right."""

import csv
import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import requests
from tqdm import tqdm

from postlens.core.errors import PostlensError

SOURCES = Path(__file__).with_name("sources.tsv")
TIMEOUT_SECONDS = 30
MOST_BYTES = 200 << 20  # far above the largest set


@dataclass(frozen=True)
class Source:
    file: str  # under the data folder
    url: str
    sha256: str

    @property
    def set_name(self) -> str:
        return self.file.partition("/")[0]


def read_sources(sets: Collection[str] = ()) -> list[Source]:
    """The files of the named sets, or of all."""
    with SOURCES.open(encoding="utf-8", newline="") as file:
        sources = [Source(**row) for row in csv.DictReader(file, delimiter="\t")]
    known = dict.fromkeys(source.set_name for source in sources)
    if unknown := [name for name in sets if name not in known]:
        raise PostlensError(
            f"There is no data set {unknown[0]!r}. Choose from: {', '.join(known)}."
        )
    return [source for source in sources if not sets or source.set_name in sets]


def download_all(sources: Sequence[Source], folder: Path) -> int:
    """Fetch what is missing, and return how many files that was. One bad file stops no other."""
    fetched, failures = 0, []
    for source in sources:
        try:
            fetched += _download(source, folder / source.file)
        except (requests.ConnectionError, requests.Timeout) as error:
            raise PostlensError(
                f"Could not reach {source.url} ({type(error).__name__}). "
                "Check the connection and run the command again; finished files are kept."
            ) from None
        except PostlensError as error:
            failures.append(str(error))
    if failures:
        others = f" Other files that failed: {len(failures) - 1}." if failures[1:] else ""
        raise PostlensError(failures[0] + others)
    return fetched


def _download(source: Source, path: Path) -> bool:
    if path.exists():
        if _sha256(path) == source.sha256:
            return False
        # It may be the user's own copy, with names taken out, so it is not ours to replace.
        raise PostlensError(f"{path} is not the published file. Delete it to download it again.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    try:
        _fetch(source, draft)
        if _sha256(draft) != source.sha256:
            raise PostlensError(
                f"{source.url} gave a file with the wrong sha256, which was not kept. "
                f"Try again, or get {source.file} from its authors."
            )
        draft.replace(path)
    except (requests.HTTPError, requests.exceptions.ChunkedEncodingError) as error:
        cause = "cut short" if error.response is None else f"HTTP {error.response.status_code}"
        raise PostlensError(
            f"Could not download {source.url} ({cause}). Try again, or put a copy at {path}."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
    return True


def _fetch(source: Source, draft: Path) -> None:
    with requests.get(source.url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        packed = "Content-Encoding" in response.headers  # its length is then not the file's
        size = None if packed else int(response.headers.get("Content-Length", 0))
        with (
            draft.open("wb") as file,
            tqdm(desc=source.file, total=size, unit="B", unit_scale=True) as bar,
        ):
            for block in response.iter_content(1 << 16):
                bar.update(file.write(block))
                if file.tell() > MOST_BYTES:
                    return  # the sha256 check then refuses it


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
