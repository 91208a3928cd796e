"""Each reviewer's settings. They are stored, so that a refresh unmasks and unblinds nothing."""

from dataclasses import asdict, dataclass

from postlens.core.review.decisions import checked_name
from postlens.core.review.store import Store, read_setting, write_setting


@dataclass(frozen=True)
class Preferences:
    blind: bool = False
    mask_methods: bool = True
    escalate_to: str = ""  # or else to the reviewer


def load_preferences(store: Store, reviewer: str) -> Preferences:
    with store.reading() as db:
        return Preferences(**read_setting(db, _name(reviewer)) or {})


def save_preferences(store: Store, reviewer: str, preferences: Preferences) -> None:
    with store.writing() as db:
        write_setting(db, _name(reviewer), asdict(preferences))


def _name(reviewer: str) -> str:
    return f"preferences of {checked_name(reviewer)}"
