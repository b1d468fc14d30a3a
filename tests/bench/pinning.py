# SPDX-License-Identifier: MIT
"""Which CPUs this process, and each program that it starts, may run on."""

import os

EVERY_CPU = os.sched_getaffinity(0)


def use_one_cpu():
    """Ours and its peer then share one CPU's clock speed and caches."""
    os.sched_setaffinity(0, {max(EVERY_CPU)})


def use_every_cpu():
    """The command and the program can then run at once, as they do for a user."""
    os.sched_setaffinity(0, EVERY_CPU)
