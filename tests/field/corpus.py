# SPDX-License-Identifier: MIT
"""A seeded, model-labelled corpus of runs with planted stutters: `./dev corpus [SEED...]`.

Odd seeds are for tuning, and even ones for the figures in docs/report.md.
"""

import collections
import contextlib
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from field import programs as real
from report import programs
from report.synthetic import report
from support import build, servers
from support.gl import gl
from support.recording import Recording, record

RATES = [60, 144, 240, 360, None]  # None runs free
STEADY_SECONDS = 2.5

LOVE_GAME = """
local plan, period, frame, due = {%s}, %f, 0, 0
local function spin(seconds)
    local stop = love.timer.getTime() + seconds
    while love.timer.getTime() < stop do end
end
local plants = {
    ["program"] = function() spin(0.03) end,
    ["off-cpu"] = function() love.timer.sleep(0.03) end,
    ["shader"] = function()
        love.graphics.setShader(love.graphics.newShader(
            "vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return sin(c * " .. frame .. ".0); }"))
        love.graphics.circle("fill", 9, 9, 5)
        love.graphics.setShader()
    end,
}
function love.run()
    return function()
        frame = frame + 1
        if plan[frame] then plants[plan[frame]]() end
        love.graphics.circle("fill", 99, 99, 9)
        local now = love.timer.getTime()
        due = math.max(due, now - now %% period) + period
        love.timer.sleep(due - now)
        love.graphics.present()
        print(love.timer.getTime())
        return frame == %d and 0 or nil
    end
end"""


def plan(generator, kinds, rate):
    """({frame: cause}, the number of frames), with a steady stretch at the end."""
    order = generator.sample(kinds, len(kinds))
    planted = {20 + 25 * slot + generator.randrange(15): kind for slot, kind in enumerate(order)}
    return planted, max(planted) + int(STEADY_SECONDS * (rate or 1000))


def play(num_frames, planted, rate, seed, log):
    """Paced, it sleeps until the next refresh, as vertical sync would have it. It logs the
    time at which each frame ended."""
    game, generator, due = programs.Game(), random.Random(seed), 0
    ends = []
    for frame in range(num_frames):
        if frame in planted:
            programs.PLANTED_SECONDS = 1.3 / (rate or 120) + generator.uniform(0.004, 0.03)
            getattr(game, planted[frame].replace("-", "_"))()
        game.render(16)
        if rate:
            now = time.monotonic()
            due = max(due, now - now % (1 / rate)) + 1 / rate
            time.sleep(due - now)
        game.context.swap()
        ends.append(time.monotonic())
    gl.Finish()
    Path(log).write_text(json.dumps(ends))


@contextlib.contextmanager
def busy_machine(is_loaded):
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"])
             for _ in range(is_loaded * os.cpu_count())]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def late_frames(ends, rate, first_frame):
    """Those that missed a refresh by the program's own clock, at 120 Hz if it runs free."""
    limit = 1.5 / rate if rate else 1 / 120
    return {frame for frame, (start, end) in enumerate(zip(ends, ends[1:]), first_frame + 1)
            if end - start >= limit}


def record_planted(db, generator, rate, env):
    planted, num_frames = plan(generator, programs.KINDS, rate)
    log = db.with_suffix(".json")
    record(db, play, num_frames, planted, rate, generator.random(), str(log), env=env)
    return planted, late_frames(json.loads(log.read_text()), rate, 0)


def record_love(db, generator, rate, env):
    planted, num_frames = plan(generator, ["program", "off-cpu", "shader"] * 2, rate)
    table = ", ".join(f'[{frame}] = "{kind}"' for frame, kind in planted.items())
    output, _ = real.record(db, real.love(db.parent, LOVE_GAME % (table, 1 / rate, num_frames)),
                            env=env)

    # LÖVE swaps a few times before the game's first frame.
    offset = len(Recording(db).frames("frame")) - num_frames - 1
    return ({frame + offset: kind for frame, kind in planted.items()},
            late_frames([*map(float, output.split())], rate, offset + 1))


def score(db, planted, late):
    """A stutter that was not planted may be real: the machine can hold any program up."""
    result, tally = report(db), collections.Counter(planted=len(planted))
    tally["steady frames"] = result["frames"] - len(planted)
    for stutter in result["stutters"]:
        inside = [kind for frame, kind in planted.items()
                  if stutter["frame"] <= frame <= stutter["last_frame"] and not stutter["judder"]]
        tally["found"] += len(inside)
        tally["right cause"] += stutter["cause"] in inside
        if inside and stutter["cause"] not in inside:
            tally["unknown" if stutter["cause"] == "unknown" else "wrong cause"] += 1
            print(f"  {inside[0]} was called {stutter['cause']}: {stutter['evidence']}")
        if not inside and stutter["frame"] > 10:
            tally["unplanted"] += 1
            if late.isdisjoint(range(stutter["frame"], stutter["last_frame"] + 1)):
                tally["false"] += 1
                print(f"  {stutter['duration']} ns beside {stutter['usual_duration']} was not late")
    return tally


def main(seeds):
    tallies = collections.defaultdict(collections.Counter)
    runs = [*itertools.product([record_planted], RATES), (record_love, 60), (record_love, 144)]

    for seed, is_loaded in itertools.product(seeds, (False, True)):
        generator = random.Random(seed)
        for index, (make, rate) in enumerate(runs):
            has_glthread = (index + seed // 2 + is_loaded) % 2 == 1
            with tempfile.TemporaryDirectory() as folder, busy_machine(is_loaded):
                db = Path(folder, "run.db")
                env = {"mesa_glthread": str(has_glthread).lower()}
                tally = score(db, *make(db, generator, rate, env))
            print(seed, make.__name__, rate, f"{is_loaded=} {has_glthread=}", dict(tally),
                  flush=True)
            tallies["loaded" if is_loaded else "idle"].update(tally)
    print(json.dumps(tallies, indent=2))


if __name__ == "__main__":
    assert build.GLPERFMON.exists()
    with servers.xvfb():
        main([int(seed) for seed in sys.argv[1:]] or [2, 4, 6, 8])
