"""The one error that users are shown."""

from postlens.models.errors import PostlensError

__all__ = ["PostlensError"]
