# SPDX-License-Identifier: MIT
"""Our frames and totals against apitrace's calls, programs' own rates, and planted work."""

import re

import pytest

from clients import tracing
from field import programs
from support import build
from support.recording import Recording

pytestmark = pytest.mark.timed

slow = pytest.mark.slow

# On EGL, GTK aborts under apitrace alone.
GTK_GEARS = ["env", "GDK_DEBUG=gl-glx", "gtk4-demo", "--run=gears", "--autoquit"]

PACED_GAME = """
local frame, started = 0
function love.draw()
    frame = frame + 1
    for i = 1, 7 do
        love.graphics.circle("fill", 40 * i, 120, 15)
        love.graphics.flushBatch()
    end
    love.timer.sleep(0.005)
    if frame == 2 then started = love.timer.getTime() end
    if frame == 102 then
        print(100 / (love.timer.getTime() - started))
        love.event.quit()
    end
end"""


def total(db, counter):
    return Recording(db).column(f'SELECT (SELECT total("{counter}") FROM frames)'
                                f' + (SELECT total("{counter}") FROM other_work)')[0]


def test_love_has_its_own_rate_and_its_planted_draws(db):
    own_rate, _ = programs.record(db, programs.love(db.parent, PACED_GAME))
    durations = Recording(db).frames("duration")[-100:]

    assert 1e9 * len(durations) / sum(durations) == pytest.approx(float(own_rate), rel=0.1)
    assert Recording(db).rows('SELECT "draw-calls", count(*) FROM frames WHERE "draw-calls"'
                              " GROUP BY 1") == [(7, 102)]
    assert total(db, "ia-vertices") == 102 * max(Recording(db).frames("ia-vertices"))


@slow
def test_godot_has_its_own_rate(db):
    output, _ = programs.record(db, programs.godot(db.parent, 150))
    durations = Recording(db).frames("duration")[-141:-1]

    assert 1e9 * len(durations) / sum(durations) == pytest.approx(
        float(re.search(r"fps (\S+)", output)[1]), rel=0.05)


@slow
def test_mpv_plays_at_the_videos_rate(db):
    _, report = programs.record(db, [
        "mpv", "--no-config", "--vo=gpu", "--gpu-sw=yes", "--gpu-context=x11egl", "--length=4",
        "av://lavfi:testsrc=rate=30"])
    assert 1e9 / report["frame_time"]["median"] == pytest.approx(30, rel=0.05)


@pytest.mark.parametrize("command, status", [
    pytest.param(lambda folder: programs.love(folder, PACED_GAME), 0, id="love"),
    pytest.param(lambda folder: programs.godot(folder, 30, True), 0, id="godot", marks=slow),
    pytest.param(lambda _: programs.supertuxkart(), None, id="supertuxkart", marks=slow),
    pytest.param(lambda _: GTK_GEARS, 0, id="gtk", marks=slow),
    pytest.param(lambda _: programs.qt_example("qopenglwidget", 5), None, id="qt",
                 marks=slow),
    pytest.param(lambda _: programs.qt_example("threadedqopenglwidget", 5), None,
                 id="threaded-qt", marks=slow),
])
def test_totals_are_apitraces_counts_of_the_same_run(db, command, status):
    trace, words = db.with_suffix(".trace"), command(db.parent)
    start = words.index("-s") + 3 if words[0] == "timeout" else 0
    _, report = programs.record(
        db, [*words[:start], "env", f"LD_PRELOAD={build.preloaded(tracing.wrapper('gl'))}",
             f"TRACE_FILE={trace}", *words[start:]], status=status)
    dump = build.run("apitrace", "dump", "-v", "--multiline=no", "--color=never", trace).stdout

    def calls(pattern):
        return len(re.findall(rf"^\d+ (@\d+ )?{pattern}\(.*(?<!// fake)$", dump, re.MULTILINE))

    # apitrace loses the last calls of a program that is killed.
    slack = 0 if status == 0 else 0.03
    swaps = calls(r"(glX|egl)SwapBuffers\w*")
    assert swaps > 5
    assert sum(each["frames"] for each in report["windows"]) == pytest.approx(swaps, rel=slack)
    assert total(db, "draw-calls") == pytest.approx(
        calls(r"gl(Multi)?Draw(Arrays|Elements|RangeElements)\w*"), rel=slack)
    assert total(db, "shader-compiles") == calls("glCompileShader")
