# SPDX-License-Identifier: MIT
"""Waits for what another process does, with time enough for a loaded machine."""

import time


def wait_until(condition, explain=lambda: ""):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
    return result
