import json
import shutil
from dataclasses import replace

import pytest

from postlens.models.bundle import SHIPPED, Bundle
from postlens.models.errors import PostlensError


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "bundle")


def test_the_shipped_bundle_is_small_and_holds_no_pickle():
    files = list(SHIPPED.iterdir())
    assert {file.suffix for file in files} == {".json", ".safetensors"}
    assert sum(file.stat().st_size for file in files) < 25_000_000


def test_saving_and_loading_changes_nothing(copy):
    Bundle.load(SHIPPED).save(copy)
    assert (copy / "bundle.json").read_text() == (SHIPPED / "bundle.json").read_text()


def test_the_version_follows_thresholds_but_not_reports():
    bundle = Bundle.load(SHIPPED)
    moved = bundle.heads | {"stress": replace(bundle.heads["stress"], threshold=0.123)}
    assert replace(bundle, heads=moved).version != bundle.version
    assert replace(bundle, reports={}).version == bundle.version


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "network.safetensors").write_bytes(b"x"), "has changed"),
        (lambda folder: (folder / "pmi.json").unlink(), "pmi.json is missing"),
        (lambda folder: (folder / "bundle.json").write_text("{"), "cannot be read"),
        (lambda folder: (folder / "bundle.json").unlink(), "not a bundle"),
        (lambda folder: (folder / "bundle.json").write_text(json.dumps({"format": 99})), "Upgrade"),
    ],
)
def test_damage_is_named(copy, damage, cause):
    damage(copy)
    with pytest.raises(PostlensError, match=cause):
        Bundle.load(copy)


def test_saving_never_destroys_other_files(copy):
    (copy / "notes.txt").write_text("mine")
    with pytest.raises(PostlensError, match="other files"):
        Bundle.load(SHIPPED).save(copy)
    assert (copy / "notes.txt").read_text() == "mine"
