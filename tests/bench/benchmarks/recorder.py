# SPDX-License-Identifier: MIT
"""The CPU that recording adds to a 1x1 frame, beside MangoHud's log and GALLIUM_HUD's dump."""

import contextlib
import functools
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from support import servers
from support.recording import recorder

from ..loop import Loop, plain
from ..spread import Paired
from ..table import BYTES, AtMost, Times, row

FRAMES = 3000
TURNS = 3
SETS_OF_PROCESSES = 5


def cpu_of(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])


def frame_cpu(loop):
    """Inside the program, and with the process that launched it."""
    launcher = loop.process.pid
    before = cpu_of(launcher)
    inside = loop.run(FRAMES).cpu_ns
    if launcher == loop.pid:
        return inside / FRAMES, inside / FRAMES
    time.sleep(0.11)
    return inside / FRAMES, (inside + cpu_of(launcher) - before) / FRAMES


def take_turns(program, workload):
    with tempfile.TemporaryDirectory() as folder, servers.xvfb(), contextlib.ExitStack() as stack:
        log = f"no_display,autostart_log=1,log_interval=0,output_folder={folder}"
        tools = {
            "plain": {"under": ()},
            "ours": {"under": recorder(f"{folder}/frames.db")},
            "mangohud": {"under": ["mangohud"], "env": {"MANGOHUD_CONFIG": log, "HOME": folder}},
            "hud": {"under": (), "env": {"GALLIUM_HUD": "frametime+cpu+samples-passed+ia-vertices",
                                         "GALLIUM_HUD_PERIOD": 0, "GALLIUM_HUD_DUMP_DIR": folder}},
        }
        loops = {name: stack.enter_context(Loop(workload, program=program, quiet=True, **options))
                 for name, options in tools.items()}
        if workload == "empty-frame":
            loops["hand"] = stack.enter_context(plain("empty-frame-by-hand", program=program))

        # MangoHud's log starts after a second.
        time.sleep(1.1)
        return [{name: frame_cpu(loop) for name, loop in loops.items()}
                for _ in range(1 + TURNS)][1:]


@functools.cache
def all_turns(program, workload):
    return [turn for _ in range(SETS_OF_PROCESSES) for turn in take_turns(program, workload)]


def added_cpu(turns, peer, part):
    """Ours and the peer's, in ns a frame over a plain run in the same turn: inside, or in all."""
    pairs = [[turn[name][part] - turn["plain"][part] for name in ("ours", peer)] for turn in turns]
    return Paired(map(median, zip(*pairs)), pairs)


def peak_memory(frames):
    """The command's own, without the shared buffers."""
    with tempfile.TemporaryDirectory() as folder:
        with Loop("empty-frame", under=recorder(f"{folder}/frames.db"), quiet=True) as loop:
            peak = 0
            for _ in range(frames // 20_000):
                loop.run(20_000)
                status = Path(f"/proc/{loop.process.pid}/status").read_text()
                peak = max(peak, sum(map(int, re.findall(r"Rss(?:Anon|File):\s+(\d+)", status))))
    return 1024 * peak


def rows():
    for name, workload in ("Empty", "empty-frame"), ("Cleared", "drawn-frame"):
        for platform in ("glx", "egl"):
            def against(peer, part, key=(f"loop-{platform}-1x1", workload)):
                return lambda: added_cpu(all_turns(*key), peer, part)

            yield row(f"{name} frame, {platform.upper()}: in the program, against MangoHud",
                      against("mangohud", 0), None if platform == "egl" else Times(0.2))
            yield row("  with the command's own CPU", against("mangohud", 1), Times(0.5))
            yield row("  the same against GALLIUM_HUD", against("hud", 1), Times(0.5))
            if workload == "empty-frame":
                yield row("  in the program; its queries and system calls by hand",
                          against("hand", 0), Times(1.1) if platform == "egl" else None)

    yield row("The command's memory: a million frames, and 100,000",
              lambda: (peak_memory(1_000_000), peak_memory(100_000)), AtMost(64 << 20), BYTES)
