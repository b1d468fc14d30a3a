# SPDX-License-Identifier: MIT
"""The threads of this process."""

import math
import os
import time
from pathlib import Path


def statuses():
    found = []
    for task in Path("/proc/self/task").iterdir():
        try:
            found.append((task / "status").read_text())
        except OSError:
            pass  # it has just ended
    return found


def wait_until_quiet(spinning=0, seconds=math.inf):
    """Waits for the other threads to sleep, but for so many."""
    deadline = time.monotonic() + seconds
    while (sum("State:\tS" not in status for status in statuses()) > 1 + spinning
           and time.monotonic() < deadline):
        time.sleep(0.001)


def fork_when_quiet(spinning=0):
    """Forks once the other threads sleep, but for so many that are known not to allocate.

    AddressSanitizer leaves its allocator locked in the child if another thread held it.
    """
    wait_until_quiet(spinning)
    return os.fork()
