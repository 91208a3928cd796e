"""The service's own escalation steps and crisis contacts, shown beside every statement."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder

SERVICE_FILE = "service.toml"


@dataclass(frozen=True)
class Service:
    steps: tuple[str, ...] = (
        "Read the whole post now, whatever the scores say.",
        "If anyone may be in immediate danger, call the emergency services.",
        "Tell the clinician on duty, and record what you did.",
    )
    contacts: tuple[str, ...] = (
        "Emergency: 999 (UK), 112 (EU), 911 (US, Canada)",
        "Samaritans: 116 123 (UK, Ireland)",
        "Suicide crisis line: 988 (US, Canada)",
    )


def load_service() -> Service:
    """The settings in the home folder. What they leave out keeps its default."""
    path = home_folder() / SERVICE_FILE
    if not path.exists():
        return Service()
    settings = read_settings(path, {"steps": list, "contacts": list})
    return Service(**{key: tuple(lines) for key, lines in settings.items() if lines})


def read_settings(path: Path, kinds: Mapping[str, type]) -> dict[str, Any]:
    """A TOML file whose keys each hold a `str`, or a `list` of them, as `kinds` says."""
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise PostlensError(f"Cannot read {path}: {error.strerror}. Restore it.") from error
    except ValueError as error:
        raise PostlensError(f"{path} is not TOML in UTF-8 ({error}). Correct it.") from error
    for key, value in settings.items():
        if key not in kinds:
            raise PostlensError(f"{path} has an unknown key, {key}. Use: {', '.join(kinds)}.")
        lines = value if isinstance(value, list) else [value]
        if not isinstance(value, kinds[key]) or not all(isinstance(line, str) for line in lines):
            form = '["one", "two"]' if kinds[key] is list else '"text"'
            raise PostlensError(f"In {path}, {key} has the wrong form. Write {key} = {form}.")
    return settings
