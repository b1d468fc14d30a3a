# SPDX-License-Identifier: MIT
"""What stacks cost a healthy game at 60 fps, beside perf's, and how often they name a hitch."""

import contextlib
import functools
import re
import subprocess
import tempfile
import time
from collections import namedtuple
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from field import programs
from stacks import hitches
from support import build, servers
from support.recording import recorder

from ..loop import Loop
from ..pinning import use_every_cpu
from ..spread import Paired
from ..table import BYTES, COUNT, AtLeast, AtMost, Times, row

FRAMES = 60
TURNS = 15
TRIALS = 100
PERCENT = [("%", 1)]

# CPU time for each frame of a turn, in the program and in its launcher.
Cost = namedtuple("Cost", "inside outside")


def cpu_of(pid: int) -> int:
    return sum(int(path.read_text().split()[0])
               for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))


def frame_cpu(loop: Loop) -> Cost:
    """The first frames are left out: the pause before them was a late frame."""
    launcher = loop.process.pid
    loop.run(15)
    before = cpu_of(launcher)
    inside = loop.run(FRAMES).cpu_ns
    outside = 0 if launcher == loop.pid else cpu_of(launcher) - before
    return Cost(inside / FRAMES, outside / FRAMES)


@functools.cache
def measurements() -> tuple[list[dict[str, Cost]], dict[str, int]]:
    """Each tool's cost in each turn, and the size of a minute's recording."""
    with tempfile.TemporaryDirectory() as folder, servers.xvfb():
        files = {name: Path(folder, name) for name in ("off", "stacks", "ours", "perf")}

        # Among all the default counters, the cost of stacks is lost in noise.
        tools = {
            "plain": (),
            "off": recorder(files["off"], "-e", "draw-calls", "--stacks", "off"),
            "stacks": recorder(files["stacks"], "-e", "draw-calls"),
            "ours": recorder(files["ours"]),
            "perf": ("perf", "record", "-g", "--call-graph", "dwarf", "-F", 1000, "-o",
                     files["perf"], "--no-buildid-cache", "--"),
        }
        with contextlib.ExitStack() as stack:
            loops = {name: stack.enter_context(Loop(under=under, program="paced", quiet=True))
                     for name, under in tools.items()}
            turns = [{name: frame_cpu(loop) for name, loop in loops.items()} for _ in range(TURNS)]

        # A run of its own has no pauses, whose samples would count.
        sizes = {}
        for name in "ours", "perf":
            with Loop(under=tools[name], program="paced", quiet=True) as loop:
                loop.run(20 * 60)
            sizes[name] = 3 * files[name].stat().st_size

    return turns, sizes


def added(tool: str, base: str, *parts: str) -> Paired:
    """By the tool to the base, and by perf to a plain run."""
    def rise(turn: dict[str, Cost], tool: str, base: str) -> float:
        return sum(getattr(turn[tool], part) - getattr(turn[base], part) for part in parts)

    pairs = [(rise(turn, tool, base), rise(turn, "perf", "plain")) for turn in measurements()[0]]
    return Paired(map(median, zip(*pairs)), pairs)


def share_of_core() -> Paired:
    pairs = [(100 * turn["ours"].outside * 60 / 1e9, None) for turn in measurements()[0]]
    return Paired((median(share for share, _ in pairs), None), pairs)


def peak_memory_with_supertuxkart() -> int:
    with tempfile.TemporaryDirectory() as name, servers.xvfb():
        folder, peak = Path(name), 0
        command = [str(word) for word in (*recorder(folder / "kart.db"), *programs.supertuxkart())]
        with subprocess.Popen(command, env=build.environment(programs.environment(folder)),
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
                time.sleep(0.01)
        assert hitches.report(folder / "kart.db")["frames"]
    return 1024 * peak


@functools.cache
def trials(name: str) -> tuple[int, int]:
    """How many hitches of a kind get their own function and line, and how many another's."""
    with tempfile.TemporaryDirectory() as folder, servers.xvfb():
        names = hitches.PLUGINS * (TRIALS // 2) if name == "plug-in" else [name] * TRIALS
        run = hitches.Run(Path(folder), names, wrapper=("sh", "-c", '"$@"; true', "sh"),
                          timeout=600)
    return (sum(hitches.is_named(*pair) for pair in run.stutters),
            sum(hitches.is_misnamed(*pair) for pair in run.stutters))


def rows() -> Iterator[str]:
    use_every_cpu()
    yield row("Stacks in a healthy frame's thread, against perf",
              lambda: added("stacks", "off", "inside"), Times(0.1))
    yield row("  with the tools' own CPU",
              lambda: added("stacks", "off", "inside", "outside"), Times(0.1))
    yield row("  in the thread, with all the default counters",
              lambda: added("ours", "plain", "inside"), None)
    yield row("The whole command's share of a core", share_of_core, AtMost(1), PERCENT)
    yield row("A minute's recording, against perf's",
              lambda: tuple(measurements()[1].values()), Times(0.02), BYTES)
    yield row("The command's peak memory with SuperTuxKart", peak_memory_with_supertuxkart,
              AtMost(256 << 20), BYTES)

    kinds = [name for name in (*hitches.RUNNING, *hitches.SLEEPING, *hitches.IN_GL, "plug-in")
             if name not in hitches.PLUGINS]
    for name in kinds:
        yield row(f"Hitches named of {TRIALS}: {name}", lambda: trials(name)[0], AtLeast(95), COUNT)
    yield row("Hitches with another's name", lambda: sum(trials(name)[1] for name in kinds),
              AtMost(0), COUNT)
