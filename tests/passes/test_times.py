# SPDX-License-Identifier: MIT
"""Holds GPU time against what glFinish shows."""

import time
from statistics import median

import pytest

from support import drivers, scene
from support.client import call
from support.gl import gl
from support.perfmon import Monitor
from support.recording import Recording, record, recorder

from passes import scenes

pytestmark = pytest.mark.timed

LARGE = [("pass 0", 512, [("program 3", 512)])]
MANY = [(f"pass {index}", 64, [("program 24", 64)]) for index in range(12)]


def by_name(pairs, statistic):
    return {name: statistic([taken for each, taken in pairs if each == name])
            for name in dict(pairs)}


def assert_agree(measure):
    """`measure` gives two lists of (name, time): glFinish's and ours. They take turns in one run,
    and so bear the same load. That is still uneven, so more runs may be needed."""
    truths, ours = [], []
    for _ in range(10):
        for pairs, more in zip((truths, ours), measure()):
            pairs += more
        for choose in median, min:
            truth, found = by_name(truths, choose), by_name(ours, choose)
            large = {name: each for name, each in truth.items() if each >= sum(truth.values()) / 10}
            if {name: found.get(name) for name in large} == pytest.approx(large, rel=0.2):
                return
    pytest.fail(f"glFinish shows {truth}, and we {found}")


def time_segments(db, passes, kind, parity):
    shown = call(scenes.play, passes, 40, kind, under=recorder(db, "--probes", "always"))
    return shown[len(shown) // 20:], Recording(db).rows(
        f"SELECT {kind}, sum(gpu_time) FROM segments JOIN probes USING (frame)"
        f" WHERE frame > 1 AND frame % 2 = {parity} AND NOT by_draw GROUP BY 1, frame")


@pytest.mark.parametrize("kind", ["pass", "program"])
@pytest.mark.parametrize("seed", [1, 4])
def test_random_scenes(db, seed, kind):
    """They are large, because we leave out the 50 µs or so that even an idle glFinish takes."""
    assert_agree(lambda: time_segments(db, scenes.plan(seed, 2), kind, 0))


def test_the_programs_own_finish_does_not_hide_a_pass(db):
    assert_agree(lambda: time_segments(db, LARGE, "pass", 1))


@pytest.mark.parametrize("passes", [LARGE, MANY], ids=["one-large", "many-small"])
def test_a_frames_gpu_time_leaves_out_a_sleep_before_the_swap(db, passes):
    def measure():
        shown = call(scenes.play, passes, 50, "frame", 0.01, under=recorder(db))
        return shown[1:], Recording(db).rows("""SELECT 'frame', "gpu-time" FROM frames"""
                                             " WHERE frame > 6 AND frame % 2 = 0 AND probe ISNULL")

    assert_agree(measure)


def monitor_two_draws():
    scenes.start()
    scenes.make_target(384)
    programs = {"dear": scenes.make_program(8), "cheap": scenes.make_program(2)}
    shown, monitored = [], []
    for _ in range(20):
        monitors = {name: Monitor("gpu-time") for name in programs}
        for name, program in programs.items():
            started = time.monotonic_ns()
            gl.UseProgram(program)
            scene.draw(1, 384, 384)
            gl.Finish()
            shown.append((name, time.monotonic_ns() - started))
        for name, program in programs.items():
            with monitors[name]:
                gl.UseProgram(program)
                scene.draw(1, 384, 384)
        monitored += [(name, monitor.result()["gpu-time"]) for name, monitor in monitors.items()]
    return shown, monitored


def test_monitors_of_draws_to_one_target():
    assert_agree(lambda: call(monitor_two_draws))


def test_without_threads_to_ask_only_probe_frames_have_a_time(db):
    recording = record(db, scenes.play, LARGE, 10, env={"LP_NUM_THREADS": 0})
    known = recording.column('SELECT frame FROM frames WHERE "gpu-time" NOT NULL')

    assert known == (recording.column("SELECT frame FROM probes WHERE NOT by_draw")
                     if drivers.RENDERER == "llvmpipe" else list(range(10)))
