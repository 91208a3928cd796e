"""Failures, without the post in them.

A page need only raise `PostlensError`: the router shows it. Wrap a part of a page in
`with shown_errors():` to let the rest be drawn.
"""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from postlens.core.errors import PostlensError
from postlens.dashboard.text import notice

UNEXPECTED = (
    "Postlens failed here, so this part is missing: do not take that as a result. "
    "Try again, and if it fails again, report the trace in the server's log."
)


@contextmanager
def shown_errors() -> Iterator[None]:
    try:
        yield
    except PostlensError as error:
        show_error(error)


def show_error(error: Exception) -> bool:
    """Also Streamlit's `on_script_error`, which covers callbacks and fragments."""
    notice(str(error) if isinstance(error, PostlensError) else UNEXPECTED, "error")
    return True


def keep_messages_out_of_logs() -> None:
    """From now on, log where an exception arose but not what it said, which may quote a post."""
    make_record = logging.getLogRecordFactory()

    def make_private_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        if record.exc_info and record.exc_info[1]:
            record.exc_text, record.exc_info = _trace(record.exc_info[1]), None
        if isinstance(record.args, tuple):
            record.args = tuple(_withheld(argument) for argument in record.args)
        record.msg = _withheld(record.msg)
        return record

    logging.setLogRecordFactory(make_private_record)


def _trace(error: BaseException) -> str:
    if isinstance(error, PostlensError):
        return str(error)
    return "".join(traceback.format_tb(error.__traceback__)) + _withheld(error)


def _withheld(value: Any) -> Any:
    is_error = isinstance(value, BaseException)
    return f"{type(value).__name__} (message withheld)" if is_error else value
