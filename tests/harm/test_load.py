# SPDX-License-Identifier: MIT
"""Memory, descriptors and threads stay flat. GLPERFMON_THOROUGH=1 runs the full sizes."""

import ctypes as c
import os
import re
import time
from pathlib import Path

import pytest

from recording.programs import ramp, request_swaps, swap_on_request
from support import build, client, perfmon, scene
from support.contexts import current_context
from support.gl import gl
from support.memory import heap_in_use
from support.recording import Recording, recorder
from support.work import on_new_thread

SCALE = 10 if build.THOROUGH else 1


def growth(work, count):
    """Of the heap, the descriptors and the threads, once the work has warmed up."""
    def totals():
        gl.Finish()
        time.sleep(0.5)  # Python's join returns before the thread has left the kernel.
        return heap_in_use(), len(os.listdir("/proc/self/fd")), len(os.listdir("/proc/self/task"))

    for _ in range(count // 10):
        work()
    before = totals()
    for _ in range(count):
        work()
    return [after - earlier for earlier, after in zip(before, totals())]


def cycle_monitors(count):
    ramp(1)
    catalog = perfmon.counters()
    names = ["wall-time", "draw-calls", "ia-vertices", "vertices-per-draw"]
    kept, buffer = perfmon.Monitor(*names), c.create_string_buffer(64)

    def ten_cycles():
        passing = perfmon.Monitor(*names, catalog=catalog).begin()
        for _ in range(9):
            kept.begin().end()
        gl.GetPerfMonitorCounterDataAMD(kept.name, gl.PERFMON_RESULT_AMD, 64, buffer, None)
        passing.delete()

    return growth(ten_cycles, count // 10)


def test_monitor_cycles():
    heap, descriptors, threads = client.call(cycle_monitors, 100_000 * SCALE, timeout=900)
    assert (heap < 100_000, descriptors, threads) == (True, 0, 0)


def make_contexts_on_threads(count, platform, measured):
    def live():
        context = current_context("core", platform)
        if measured:
            perfmon.Monitor("resident-memory", "samples-passed").begin()
        context.swap()
        context.release()
        context.destroy()

    return growth(lambda: on_new_thread(live), count)


@pytest.mark.parametrize("platform", ["egl", "glx"])
def test_contexts_and_threads(tmp_path, platform):
    count, db = 150 * SCALE, tmp_path / "test.db"
    plain = client.call(make_contexts_on_threads, count, platform, False, under=(), timeout=900)
    ours = client.call(make_contexts_on_threads, count, platform, True, under=recorder(db),
                       timeout=900)

    # The smallest thing that we keep for a context is over 1 KB.
    assert ours[0] - plain[0] < 50_000 + 300 * count and ours[1:] == plain[1:] == [0, 0]
    assert len(set(Recording(db).frames("context"))) == count + count // 10


def draw_frames(count):
    context = ramp(1)
    query = gl.gen(gl.GenQueries)

    def frame():
        with scene.debug_group(b"pass"):
            gl.BeginQuery(gl.SAMPLES_PASSED, query)
            scene.draw()
            gl.EndQuery(gl.SAMPLES_PASSED)
        gl.get(gl.GetQueryObjectuiv, query, gl.QUERY_RESULT)
        context.swap()

    return growth(frame, count)


def test_a_soak_of_frames_with_every_counter(tmp_path):
    under = recorder(tmp_path / "test.db", "-e", "*")
    heap, descriptors, threads = client.call(draw_frames, 10_000 * SCALE, under=under, timeout=900)
    assert (heap < 300_000, descriptors, threads) == (True, 0, 0)


def test_the_command_stays_flat(tmp_path):
    def private_kib_after(frames):
        request_swaps(process, frames)
        time.sleep(0.3)
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s+(\d+)", status)[1])

    no_quarantine = {"ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=1"}
    with client.start(swap_on_request, under=recorder(tmp_path / "test.db", "-e", "cpu,api"),
                      env=no_quarantine) as process:
        sizes = [private_kib_after(frames) for frames in (60_000, *[50_000 * SCALE] * 3)]

    # A leak shows in each stretch. A library's unwinding tables are loaded once, at any time.
    assert min(after - before for before, after in zip(sizes, sizes[1:])) < 512
