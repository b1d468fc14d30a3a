# SPDX-License-Identifier: MIT
"""Where real programs wait: for input, for a CPU, for glthread, and for a loader."""

import os
import select
import subprocess
import threading
import time

import pytest

from report.programs import Game, slow_program
from report.synthetic import report
from support import contexts, scene
from support.contexts import current_context
from support.gl import gl
from support.recording import record
from support.work import spin

pytestmark = pytest.mark.timed


def stutter_at(db, frame):
    [stutter] = [each for each in report(db)["stutters"]
                 if each["frame"] <= frame <= each["last_frame"] and not each["judder"]]
    return stutter


def steadily(context, hitches):
    for frame in range(60):
        hitches.get(frame, lambda: time.sleep(0.005))()
        context.swap()


def wait_for_input():
    def wait():
        select.select([os.pipe()[0]], [], [], 0.4)

    steadily(current_context(), {15: wait, 30: lambda: (wait(), spin(0.3)), 45: wait})


def test_a_wait_for_input_is_idle_and_the_work_after_it_is_not(db):
    recording = record(db, wait_for_input)
    result, stutter = report(db), stutter_at(db, 30)

    assert result["idle"]["frames"] == 3 and result["idle"]["time"] == pytest.approx(1.2e9, rel=0.4)
    assert result["stutters"][0] == stutter and stutter["cause"] == "program"
    assert not {15, 45} & {each["worst_frame"] for each in result["stutters"] if each["lost"] > 2e8}
    assert result["frame_time"]["total"] < sum(recording.frames("duration")[1:]) - 0.9e9


def type_slowly_then_fast():
    context, never_ready = current_context(), os.pipe()[0]
    for pause in [0.005] * 30 + [0.25] * 9 + [0.1, 0.005, 0.1, 0.005, 0.1] + [0.005] * 60:
        select.select([never_ready], [], [], pause)
        context.swap()


def test_so_is_a_wait_that_is_shorter_than_the_last_ones(db):
    recording = record(db, type_slowly_then_fast)
    waits = recording.column("""SELECT DISTINCT frame FROM frames f JOIN stack_samples s
        ON s.time BETWEEN f.time AND f.time + duration AND NOT is_steady AND activity = 'events'""")

    assert {39, 41, 43} <= set(waits)
    assert not [each for each in report(db)["stutters"] if each["lost"] > 8e7]


def sleep_then_starve():
    def starve():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        hog = subprocess.Popen(["timeout", "0.6", "sh", "-c", "while :; do :; done"])
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        while hog.poll() is None:
            pass

    steadily(current_context(), {20: lambda: time.sleep(0.6), 59: starve})


def test_sleep_and_starvation_are_told_apart(db):
    record(db, sleep_then_starve)

    assert "the thread slept for" in stutter_at(db, 20)["evidence"]
    assert "for a CPU" in stutter_at(db, 59)["evidence"]


def wait_in_a_copy():
    def render_and_copy():
        for _ in range(4):
            game.swap()
        texture = gl.get(gl.GetIntegerv, gl.TEXTURE_BINDING_2D), gl.TEXTURE_2D, 0
        gl.CopyImageSubData(*texture, 0, 0, 0, *texture, 16, 16, 0, 16, 16, 1)

    game = Game()
    steadily(game.context, {10: render_and_copy, 40: render_and_copy})


def test_a_wait_for_rendering_in_an_untimed_call_is_not_a_sleep(db):
    record(db, wait_in_a_copy, options=["--probes", "off"])
    stutter = stutter_at(db, 40)

    assert stutter["cause"] == "gpu-wait" and "for rendering; fragments" in stutter["evidence"]


def compile_without_asking():
    def build_and_draw():
        gl.UseProgram(program)
        scene.draw()

    context = current_context("core", "glx")
    scene.prepare()
    program = slow_program(1, 30)
    steadily(context, {30: build_and_draw})


def test_a_compile_on_glthread_is_not_the_swaps(db):
    record(db, compile_without_asking, env={"mesa_glthread": "true"})
    assert stutter_at(db, 30)["cause"] == "shader"


def wait_for_a_loader():
    def load():
        loader.make_current()
        gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
        for _ in range(10):
            gl.BufferData(gl.ARRAY_BUFFER, len(data), data, gl.STATIC_DRAW)
        loader.release()

    def wait():
        thread = threading.Thread(target=load)
        thread.start()
        thread.join()

    context, data = current_context(), bytes(64 << 20)
    loader = contexts.EglContext(share=context)
    loader.surface = None
    steadily(context, {30: wait})


def test_a_loader_is_blamed_if_the_thread_waited_for_it(db):
    record(db, wait_for_a_loader)
    stutter = stutter_at(db, 30)

    assert stutter["cause"] == "upload" and "waited while another uploaded" in stutter["evidence"]
