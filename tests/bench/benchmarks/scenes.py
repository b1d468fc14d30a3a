# SPDX-License-Identifier: MIT
"""Frames with real work in them, while recording with the default counters."""

import re
import tempfile
from pathlib import Path

from field import programs
from support import build, servers
from support.recording import recorder

from ..loop import Loop, medians, plain, times
from ..spread import median_pair
from ..table import Times, row

# Whether malloc gives a frame's memory back, and faults it in again, depends on how the heap
# happens to lie. That can cost either side a quarter of the frame or more.
STEADY_HEAP = {"MALLOC_TRIM_THRESHOLD_": 1 << 30, "MALLOC_MMAP_THRESHOLD_": 1 << 25}
WINDOW = {"program": "loop-glx-1x1", "quiet": True, "env": STEADY_HEAP}
GLMARK2 = ["glmark2", "--size", "320x240", *(
    f"--benchmark={scene}:duration=0.5" for scene in ("build", "texture", "shading", "ideas"))]
LOVE_GAME = """
local frame, started = 0, 0
function love.draw()
    frame = frame + 1
    for i = 1, 200 do love.graphics.circle("fill", i * 37 % 320, i * 91 % 240, 8) end
    if frame == 10 then started = love.timer.getTime() end
    if frame == 310 then
        print("fps", 300 / (love.timer.getTime() - started))
        love.event.quit()
    end
end"""


def glmark2_frame_time(under):
    """The score is the mean frame rate of the scenes."""
    output = build.run(*under, *GLMARK2, env=STEADY_HEAP).stdout
    return 1e9 / int(re.search(r"glmark2 Score: (\d+)", output)[1])


def glmark2(under):
    return median_pair([(glmark2_frame_time(under), glmark2_frame_time(())) for _ in range(9)])


def game(command, folder, under):
    """The game prints its own frame rate."""
    def frame_time(under):
        output = build.run(*under, *command, env=programs.environment(folder, **STEADY_HEAP)).stdout
        return 1e9 / float(re.search(r"^fps\s+(\S+)", output, re.M)[1])

    return median_pair([(frame_time(under), frame_time(())) for _ in range(9)])


def long_run(ours, peer, count):
    """The time of a repeat, over several of the command's rounds."""
    with ours, peer:
        return medians(*(lambda loop=loop: loop.run(count).ns / count for loop in (ours, peer)),
                       turns=5)


def rows():
    with tempfile.TemporaryDirectory() as folder, servers.xvfb():
        under = recorder(f"{folder}/scene.db")
        without_queries = recorder(f"{folder}/scene.db", "-e", "cpu,api")
        draws = ["drawn-frame", 10_000]

        def against(ours, peer, cost="ns", under=under):
            return lambda: times(Loop(*ours, under=under, **WINDOW), plain(*peer, **WINDOW), cost)

        yield row("100 passes a frame, in the program; the queries by hand",
                  against(["passes"], ["passes-by-hand"], "cpu_ns"), Times(1.25))
        yield row("  with the command on the same CPU",
                  lambda: long_run(Loop("passes", under=under, **WINDOW),
                                   plain("passes-by-hand", **WINDOW), 4000), None)
        yield row("A frame of 10,000 draws; a plain run",
                  against(draws, draws), Times(1.02))
        yield row("  against its queries by hand",
                  against(draws, ["drawn-frame-by-hand", 10_000]), None)
        yield row("  with -e cpu,api, which makes no query",
                  against(draws, draws, under=without_queries), None)
        yield row("glmark2's score, as time a frame; a plain run", lambda: glmark2(under),
                  Times(1.02))
        yield row("  with -e cpu,api", lambda: glmark2(without_queries), None)
        for name, command in [("LÖVE", programs.love(Path(folder), LOVE_GAME)),
                              ("Godot", programs.godot(Path(folder), 200))]:
            yield row(f"A frame of {name}; a plain run", lambda: game(command, folder, under),
                      Times(1.02))
