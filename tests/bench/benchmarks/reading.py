# SPDX-License-Identifier: MIT
"""The time and memory that report and diff take on long recordings."""

import functools
import os
import subprocess
import tempfile
import time
from pathlib import Path

from report import synthetic
from support import build

from ..table import BYTES, AtMost, row

PASSES_PER_FRAME = 3
TURNS = 3


def run_once(command):
    """Its time, and its peak memory, which never reads less than this process's own."""
    started = time.monotonic_ns()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.monotonic_ns() - started, 1024 * usage.ru_maxrss


@functools.cache
def cost(*arguments):
    return min(run_once([build.GLPERFMON, *arguments]) for _ in range(TURNS))


def rows():
    with tempfile.TemporaryDirectory() as folder:
        paths = [synthetic.write_long(Path(folder, f"{frames}.db"), frames, PASSES_PER_FRAME)
                 for frames in (1_000_000, 100_000)]
        commands = {
            "report": lambda path: ("report", path),
            "report --html": lambda path: ("report", path, "--html", path.with_suffix(".html")),
            "diff": lambda path: ("diff", path, path),
        }
        for name, command in commands.items():
            times, peaks = zip(*(cost(*command(path)) for path in paths))

            yield row(f"{name}: a million frames, and 100,000", lambda: times,
                      AtMost(1e9 if name == "diff" else 5e8))
            yield row("  its memory", lambda: peaks, AtMost(200 << 20), BYTES)
        for command in ["report"], ["export", "--format", "trace"]:
            part = *command, "--from", "f50000", "--to", "f50999"
            yield row(f"{command[0]}: 1,000 frames of those",
                      lambda: tuple(cost(*part, path)[0] for path in paths), AtMost(1e8))
        yield row("The page's size", lambda: tuple(path.with_suffix(".html").stat().st_size
                                                   for path in paths), None, BYTES)
