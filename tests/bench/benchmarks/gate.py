# SPDX-License-Identifier: MIT
"""How often `diff` is right about five real runs a side."""

import functools
import tempfile
from pathlib import Path

from field import programs
from report.synthetic import diff
from support import servers

from ..pinning import use_every_cpu
from ..table import COUNT, AtLeast, AtMost, row

TRIALS = 20
RUNS_PER_SIDE = 5

# Each frame is drawn out by a share of its own time.
LOVE_GAME = """
function love.run()
    local frame = 0
    return function()
        local started = love.timer.getTime()
        for i = 1, 200 do love.graphics.circle("fill", i * 37 %% 320, i * 91 %% 240, 8) end
        love.graphics.present()
        local due = started + (love.timer.getTime() - started) * %f
        while love.timer.getTime() < due do end
        frame = frame + 1
        return frame == 500 and 0 or nil
    end
end"""


def trial(folder):
    """The verdicts on a program beside itself, and beside one that is 10% slower."""
    sides = {"base": 1, "same": 1, "slower": 1.1}
    paths = {side: [folder / f"{side}-{run}.db" for run in range(RUNS_PER_SIDE)] for side in sides}
    for run in range(RUNS_PER_SIDE):
        for side, factor in sides.items():
            programs.record(paths[side][run], programs.love(folder, LOVE_GAME % factor))
    return [diff(*paths["base"], "--", *paths[side])["verdict"] for side in ("same", "slower")]


@functools.cache
def verdicts():
    use_every_cpu()
    with tempfile.TemporaryDirectory() as folder, servers.xvfb():
        return [trial(Path(folder)) for _ in range(TRIALS)]


def rows():
    yield row(f"LÖVE called different from itself, of {TRIALS} times",
              lambda: sum(same in ("worse", "better") for same, _ in verdicts()),
              AtMost(TRIALS / 20), COUNT)
    yield row("  called worse when it is 10% slower",
              lambda: sum(slower == "worse" for _, slower in verdicts()),
              AtLeast(TRIALS * 0.9), COUNT)
