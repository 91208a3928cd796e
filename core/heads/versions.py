"""Which bundle is in use, and who changed it when. A change adds a version and alters none."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder
from postlens.models.bundle import SHIPPED, Bundle, check_replaceable
from postlens.models.heads import Head

_OWN_DATA = "own_data"  # a report in the bundle: by head, how it was fitted to a user's files


@dataclass(frozen=True)
class Change:
    number: int  # from 1; version 0 is the shipped bundle
    when: str
    who: str
    summary: str
    bundle_version: str
    folder: str | None  # among the saved bundles; None for the shipped one


@dataclass(frozen=True)
class Proposal:
    """A new or altered head that is not in use until a lead approves it."""

    head: Head
    summary: str
    based_on: Bundle
    notes: tuple[str, ...] = ()  # what was done with the user's files; they quote no post

    def applied_to(self, bundle: Bundle) -> Bundle:
        name = self.head.card.name
        if _part(bundle, name) != _part(self.based_on, name):
            raise PostlensError(
                f"The head {name} or the network under it has changed meanwhile. Start again."
            )
        reports = bundle.reports
        if self.notes:
            notes = {name: [*own_data_notes(bundle, name), *self.notes]}
            reports = reports | {_OWN_DATA: reports.get(_OWN_DATA, {}) | notes}
        return replace(bundle, heads=bundle.heads | {name: self.head}, reports=reports)


def own_data_notes(bundle: Bundle, name: str) -> list[str]:
    """Empty for a head that has never been fitted to a user's files."""
    return list(bundle.reports.get(_OWN_DATA, {}).get(name, []))


def active_bundle() -> Path:
    """The shipped bundle, until a lead saves a change."""
    changes = history()
    return _path(changes[-1].folder if changes else None)


def history() -> list[Change]:
    """Oldest first. The last is in use."""
    path = _history_file()
    if not path.exists():
        return []
    try:
        return [Change(**entry) for entry in json.loads(path.read_bytes())]
    except (ValueError, TypeError) as error:
        raise PostlensError(
            f"{path} is damaged. Restore it from a copy, or move it away to use the shipped heads."
        ) from error


def approve(proposal: Proposal, who: str) -> Change:
    """Put the proposal to use, keeping what other leads have since done to other heads."""
    with _lock():
        return _save(proposal.applied_to(Bundle.load(active_bundle())), who, proposal.summary)


def approve_new_heads(bundle: Bundle, who: str) -> list[Change]:
    """Approve each head that `bundle` has and the bundle in use lacks."""
    in_use, network = Bundle.load(active_bundle()), replace(bundle, heads={})
    proposals = [
        Proposal(head, f"Added the head {name}.", network, tuple(own_data_notes(bundle, name)))
        for name, head in bundle.heads.items()
        if name not in in_use.heads
    ]
    if not proposals:
        raise PostlensError("That bundle has no new head. To use all of it: postlens heads use.")
    return [approve(proposal, who) for proposal in proposals]


def activate(bundle: Bundle, who: str, summary: str) -> Change:
    """Put a whole bundle to use."""
    with _lock():
        return _save(bundle, who, summary)


def roll_back(who: str, to: int | None = None) -> Change:
    """Return to version `to`, or to the one before the last change. The history keeps both."""
    with _lock():
        folders = [None, *(change.folder for change in history())]
        latest = len(folders) - 1
        if not latest:
            raise PostlensError("Nothing has been changed: the shipped heads are in use.")
        to = latest - 1 if to is None else to
        if not 0 <= to < latest:
            raise PostlensError(f"Choose an earlier version, from 0 to {latest - 1}.")
        restored = Bundle.load(_path(folders[to]))  # a damaged version must not come into use
        return _record(who, f"Rolled back to version {to}.", restored, folders[to])


def check_destination(folder: Path, heads: Collection[str]) -> None:
    """Refuse to save a bundle with these heads where it would destroy a version or a head."""
    if folder.resolve() == SHIPPED.resolve() or _saved().resolve() in folder.resolve().parents:
        raise PostlensError(f"Postlens keeps its own versions in {folder}. Name another folder.")
    check_replaceable(folder)
    if any(folder.glob("*")) and not set(Bundle.load(folder).heads) <= set(heads):
        raise PostlensError(
            f"{folder} holds a bundle with other heads. "
            "Name another folder, or build on that one with --bundle."
        )


def _save(bundle: Bundle, who: str, summary: str) -> Change:
    folder = f"{len(history()) + 1:04}-{bundle.version}"
    bundle.save(_path(folder))
    return _record(who, summary, bundle, folder)


def _record(who: str, summary: str, bundle: Bundle, folder: str | None) -> Change:
    changes = history()
    when = datetime.now(UTC).isoformat(timespec="seconds")
    changes.append(Change(len(changes) + 1, when, who, summary, bundle.version, folder))
    draft = _history_file().with_suffix(".new")
    draft.write_text(json.dumps([asdict(change) for change in changes], indent=1))
    draft.replace(_history_file())  # readers see the old history or the new, never a part
    return changes[-1]


def _part(bundle: Bundle, name: str) -> str:
    """The version of the shared network together with this one head, if it has it."""
    heads = {name: bundle.heads[name]} if name in bundle.heads else {}
    return replace(bundle, heads=heads).version


def _path(folder: str | None) -> Path:
    return _saved() / folder if folder else SHIPPED


def _saved() -> Path:
    return home_folder() / "bundles"


def _history_file() -> Path:
    return home_folder() / "bundle-history.json"


def _lock() -> FileLock:
    return FileLock(_history_file().with_suffix(".lock"))
