"""Which bundle is in use."""

from pathlib import Path

from postlens.models.bundle import SHIPPED


def active_bundle() -> Path:
    return SHIPPED
