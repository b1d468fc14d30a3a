# SPDX-License-Identifier: MIT
"""The time and memory that the readers take on long recordings."""

import functools
import os
import subprocess
import tempfile
import time
from pathlib import Path

from field import programs
from report import synthetic
from support import build, servers

from ..loop import medians
from ..table import BYTES, AtMost, row

TURNS = 6
RANGE = "--from", "f50000", "--to", "f50999"


def run_once(*arguments):
    """Its time, and its peak memory, which never reads less than this process's own."""
    started = time.monotonic_ns()
    with subprocess.Popen([build.GLPERFMON, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.monotonic_ns() - started, 1024 * usage.ru_maxrss


def timed(command, *paths):
    def time_of(path):
        return run_once(*command(path))[0]

    return lambda: medians(*(functools.partial(time_of, path) for path in paths), turns=TURNS)


# name: the arguments for a recording, and the goal for a million frames
COMMANDS = {
    "report": (lambda path: ("report", path), 5e8),
    "report --html": (lambda path: ("report", path, "--html", path.with_suffix(".html")), 5e8),
    "diff": (lambda path: ("diff", path, path), 1e9),
}
OTHER_COMMANDS = {
    "report --frame": lambda path: ("report", path, "--frame", "20"),
    "report --draws": lambda path: ("report", path, "--draws"),
    "diff --html": lambda path: ("diff", path, path, "--html", os.devnull),
    "export --format stutters": lambda path: ("export", path, "--format", "stutters"),
}


def rows():
    with tempfile.TemporaryDirectory() as name, servers.xvfb():
        folder = Path(name)
        short, long, grouped = (
            synthetic.write_long(folder / f"{frames}-{groups}.db", frames, groups)
            for frames, groups in [(100_000, 0), (1_000_000, 0), (1_000_000, 3)])

        for name, (command, goal) in COMMANDS.items():
            yield row(f"{name}: a million frames, and 100,000", timed(command, long, short),
                      AtMost(goal))
            yield row("  with three debug groups a frame, and without",
                      timed(command, grouped, long), AtMost(goal))
            yield row("  its memory", lambda: run_once(*command(grouped))[1], AtMost(200 << 20),
                      BYTES)
        yield row("The page's size", lambda: tuple(path.with_suffix(".html").stat().st_size
                                                   for path in (long, short)), None, BYTES)

        real = folder / "godot.db"
        programs.record(real, programs.godot(folder, 3000, shadows=True))
        for name, command in {**{name: each[0] for name, each in COMMANDS.items()},
                              **OTHER_COMMANDS}.items():
            yield row(f"{name}: 3,000 frames of Godot; 100,000", timed(command, real, short), None)
        yield row("export --format folded: 3,000 frames of Godot",
                  lambda: run_once("export", real, "--format", "folded")[0], None)

        grouped.unlink()
        longest = synthetic.write_long(folder / "longest.db", 10_000_000)
        yield row("report: ten million frames, and one",
                  timed(COMMANDS["report"][0], longest, long), None)
        for words in ["report"], ["export", "--format", "trace"]:
            yield row(f"{words[0]}: 1,000 frames of ten million; of 100,000",
                      timed(lambda path: (*words, *RANGE, path), longest, short), AtMost(1e8))
