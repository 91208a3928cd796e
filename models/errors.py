"""The one error that users are shown. It lives in the lowest layer so that all can raise it."""


class PostlensError(Exception):
    """One line that names the cause and the cure. It never quotes a post."""
