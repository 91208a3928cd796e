"""Batches of changing shape leave gaps in each thread's heap, which glibc keeps unless asked."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
