# SPDX-License-Identifier: MIT
"""From the command line to a context with a linked program, against a plain run."""

import re
import time
from functools import partial
from pathlib import Path

from support import build

from ..loop import Loop, medians, plain
from ..table import BYTES, Plus, row


def time_to_context(loop):
    start = time.monotonic_ns()
    with loop:
        return time.monotonic_ns() - start


def time_to_exit(*command):
    start = time.monotonic_ns()
    build.run(*command)
    return time.monotonic_ns() - start


def memory(pid, field):
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return 1024 * int(re.search(rf"^{field}: +(\d+)", rollup, re.M)[1])


def program_memory(loop):
    with loop:
        return memory(loop.pid, "Rss")


def command_memory(field):
    with Loop("sleep") as loop:
        return memory(loop.process.pid, field)


def against_plain(measure, turns):
    return lambda: medians(partial(measure, Loop("sleep")), partial(measure, plain("sleep")),
                           turns=turns)


def rows():
    yield row("Starting a GL program", against_plain(time_to_context, turns=61), Plus(2e6))
    yield row("Running a program without GL",
              lambda: medians(partial(time_to_exit, *build.RUN, "true"),
                              partial(time_to_exit, "true"), turns=101), Plus(2e6))
    yield row("Resident memory of the GL program", against_plain(program_memory, turns=21),
              Plus(1 << 20), BYTES)
    yield row("  and of the command's own process", partial(command_memory, "Rss"), None, BYTES)
    yield row("  its share, with shared pages split", partial(command_memory, "Pss"), None, BYTES)
    for words in ("list",), ("check",), ("check", "--hardware"), ("stat", "true"):
        yield row(f"glperfmon {' '.join(words)}",
                  lambda: medians(partial(time_to_exit, build.GLPERFMON, *words), turns=7)[0], None)
