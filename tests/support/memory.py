# SPDX-License-Identifier: MIT
import ctypes as c

from . import build


class Mallinfo(c.Structure):
    _fields_ = [(name, c.c_size_t) for name in (
        "arena", "ordblks", "smblks", "hblks", "hblkhd", "usmblks", "fsmblks", "uordblks",
        "fordblks", "keepcost")]


def heap_in_use():
    """The bytes that this process has allocated and not freed."""
    process = c.CDLL(None)
    if build.is_sanitized():
        return c.CFUNCTYPE(c.c_size_t)(("__sanitizer_get_current_allocated_bytes", process))()
    info = c.CFUNCTYPE(Mallinfo)(("mallinfo2", process))()
    return info.uordblks + info.hblkhd
