"""The libraries that only some experiments need."""

from importlib import import_module
from typing import Any

from postlens.core.errors import PostlensError


def import_extra(module: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise PostlensError(
            f"This experiment needs {error.name}, from the experiments extra. In the Postlens "
            'folder, run: pip install ".[experiments]"'
        ) from None
