"""The bundle: a trained model as a folder of JSON and safetensors, checked by sha256."""

import hashlib
import json
import shutil
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load as load_tensors
from safetensors.numpy import save as save_tensors

from postlens.models.errors import PostlensError
from postlens.models.heads import Head, HeadCard, HeldOut

FORMAT = 1
SHIPPED = Path(__file__).parent / "pretrained"

Tensors = dict[str, np.ndarray]

_MANIFEST = "bundle.json"
_HEAD_ARRAYS = ("weight", "term_weight", "bias", "level_shift")
_HELD_OUT_ARRAYS = ("labels", "probabilities", "baseline", "words")
_SPLITS = ("validation", "test")


@dataclass(frozen=True)
class Bundle:
    """Change one with `dataclasses.replace`, then `save` it to a new folder."""

    encoder: dict[str, Any]  # its name and revision
    heads: dict[str, Head]
    tensors: dict[str, Tensors]  # by part: adapter, ranges, network, tagger, terms
    tables: dict[str, Any]  # by part: lexicon, pmi, knowledge, vocabulary, network
    reports: dict[str, Any] = field(default_factory=dict)  # measurements; they change no score

    @cached_property
    def version(self) -> str:
        """Changes whenever a score or a flag could."""
        digest = hashlib.sha256(_json([self.encoder, sorted(self.tables.items())]))
        groups = [self.tensors[part] for part in sorted(self.tensors)]
        for name, head in self.heads.items():
            digest.update(_json([name, head.threshold]))
            groups.append({array: getattr(head, array) for array in _HEAD_ARRAYS})
        for group in groups:
            for name in sorted(group):
                digest.update(group[name].tobytes())
        return digest.hexdigest()[:12]

    def head(self, name: str) -> Head:
        if name not in self.heads:
            raise PostlensError(f"There is no such head. Choose one of: {', '.join(self.heads)}.")
        return self.heads[name]

    def save(self, folder: Path) -> None:
        """Write the whole bundle or nothing. Only an empty folder or a bundle is replaced."""
        folder = folder.resolve()
        check_replaceable(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            for name, content in self._files().items():
                (new / name).write_bytes(content)
            if folder.exists():
                shutil.move(folder, Path(scratch, "old"))
            new.rename(folder)

    @classmethod
    def load(cls, folder: Path) -> "Bundle":
        if not (folder / _MANIFEST).is_file():
            raise PostlensError(f"{folder} is not a bundle. Name a folder that holds {_MANIFEST}.")
        try:
            return cls._read(folder)
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise _damaged(folder, f"{_MANIFEST} cannot be read") from error

    def _files(self) -> dict[str, bytes]:
        heads = {
            f"{name}/{key}": array
            for name, head in self.heads.items()
            for key, array in _head_arrays(head).items()
        }
        groups = self.tensors | {"heads": heads}
        files = {f"{part}.safetensors": _safetensors(group) for part, group in groups.items()}
        files |= {f"{part}.json": _json(table) for part, table in self.tables.items()}
        files |= {f"report-{part}.json": _json(report) for part, report in self.reports.items()}
        manifest = {
            "format": FORMAT,
            "version": self.version,
            "encoder": self.encoder,
            "heads": [_head_entry(head) for head in self.heads.values()],
            "sha256": {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)},
        }
        return files | {_MANIFEST: json.dumps(manifest, indent=1).encode() + b"\n"}

    @classmethod
    def _read(cls, folder: Path) -> "Bundle":
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise PostlensError(f"A newer Postlens wrote the bundle {folder}. Upgrade Postlens.")
        tensors, tables, reports = {}, {}, {}
        for name, digest in manifest["sha256"].items():
            path = folder / Path(name).name
            if not path.is_file():
                raise _damaged(folder, f"{path.name} is missing")
            content = path.read_bytes()
            if hashlib.sha256(content).hexdigest() != digest:
                raise _damaged(folder, f"{path.name} has changed")
            if path.suffix == ".safetensors":
                tensors[path.stem] = load_tensors(content)
            elif path.stem.startswith("report-"):
                reports[path.stem.removeprefix("report-")] = json.loads(content)
            else:
                tables[path.stem] = json.loads(content)
        arrays = tensors.pop("heads")
        heads = {entry["card"]["name"]: _head(entry, arrays) for entry in manifest["heads"]}
        return cls(manifest["encoder"], heads, tensors, tables, reports)


def check_replaceable(folder: Path) -> None:
    """Refuse a place where saving a bundle would destroy something else."""
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {folder.name}
    if folder.is_dir() and _MANIFEST in names:
        with suppress(ValueError, KeyError):  # a damaged manifest vouches for no file
            names -= {_MANIFEST, *json.loads((folder / _MANIFEST).read_bytes())["sha256"]}
    if names:
        raise PostlensError(f"{folder} holds other files. Name a new or empty folder.")


def _damaged(folder: Path, cause: str) -> PostlensError:
    return PostlensError(
        f"The bundle {folder} is damaged: {cause}. Restore it from a copy, or reinstall Postlens."
    )


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _safetensors(group: Tensors) -> bytes:
    return save_tensors({name: np.ascontiguousarray(array) for name, array in group.items()})


def _head_entry(head: Head) -> dict[str, Any]:
    sources = {split: np.unique(getattr(head, split).sources).tolist() for split in _SPLITS}
    return {"card": asdict(head.card), "threshold": head.threshold, "sources": sources}


def _head_arrays(head: Head) -> Tensors:
    arrays = {name: getattr(head, name) for name in _HEAD_ARRAYS}
    for split in _SPLITS:
        held_out: HeldOut = getattr(head, split)
        arrays |= {f"{split}.{name}": getattr(held_out, name) for name in _HELD_OUT_ARRAYS}
        codes = np.unique(held_out.sources, return_inverse=True)[1]
        arrays[f"{split}.sources"] = codes.astype(np.int16)
    return arrays


def _head(entry: dict[str, Any], arrays: Tensors) -> Head:
    card = HeadCard(**entry["card"] | {"levels": tuple(entry["card"]["levels"])})

    def held_out(split: str) -> HeldOut:
        stored = {name: arrays[f"{card.name}/{split}.{name}"] for name in _HELD_OUT_ARRAYS}
        sources = np.array(entry["sources"][split])[arrays[f"{card.name}/{split}.sources"]]
        return HeldOut(**stored, sources=sources)

    return Head(
        card=card,
        threshold=entry["threshold"],
        validation=held_out("validation"),
        test=held_out("test"),
        **{name: arrays[f"{card.name}/{name}"] for name in _HEAD_ARRAYS},
    )
