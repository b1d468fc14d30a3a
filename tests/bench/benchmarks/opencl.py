# SPDX-License-Identifier: MIT
"""The CPU that the smallest OpenCL kernel takes on PoCL, in all of the program's threads."""

import functools
import tempfile
import time

from opencl import running
from support import build
from support.recording import recorder

from ..loop import Loop, medians
from ..spread import median_pair
from ..table import BYTES, Plus, Times, row

KERNELS = 4000
SETS_OF_PROCESSES = 7


def kernel_loop(under, waiting="finish"):
    return Loop(waiting, program=running.KERNEL_LOOP, under=under, env=running.POCL, quiet=True)


def kernel_cpu(loop):
    cost = loop.run(KERNELS).cpu_ns / KERNELS
    # The command shares the CPU. This is its turn, so that it spoils nobody's caches.
    time.sleep(0.11)
    return cost


def take_turns():
    with tempfile.TemporaryDirectory() as folder:
        with (kernel_loop(()) as plain, kernel_loop(build.RUN) as idle,
              kernel_loop(recorder(f"{folder}/kernels.db")) as recorded):
            measures = [functools.partial(kernel_cpu, loop) for loop in (plain, idle, recorded)]
            medians(*measures, turns=2)
            return dict(zip(("plain", "run", "record"), medians(*measures, turns=7)))


@functools.cache
def all_turns():
    return [take_turns() for _ in range(SETS_OF_PROCESSES)]


def against_plain(mode):
    return median_pair([(turn[mode], turn["plain"]) for turn in all_turns()])


def memory():
    """The program's own, without the shared buffers. It never calls clFinish."""
    with tempfile.TemporaryDirectory() as folder:
        with kernel_loop(recorder(f"{folder}/kernels.db"), "poll") as loop:
            loop.run(100_000)
            early = running.private_memory(loop.pid)
            loop.run(900_000)
            return running.private_memory(loop.pid), early


def rows():
    yield row("The smallest kernel, recorded", lambda: against_plain("record"), Times(1.25))
    yield row("  under run, with no monitor", lambda: against_plain("run"), Times(1.25))
    yield row("The program's memory: a million kernels, and 100,000", memory, Plus(1 << 20), BYTES)
