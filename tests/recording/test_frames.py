# SPDX-License-Identifier: MIT
"""What is recorded of each frame and pass."""

import ctypes as c
import json
import os
import subprocess
import threading
import time

import pytest

from recording.programs import ramp, run_ramp
from support import build, client, contexts, drivers, scene
from support.client import call
from support.contexts import INT, P, current_context, egl
from support.gl import gl
from support.perfmon import Monitor, names_in
from support.recording import Recording, record, recorder
from support.scene import debug_group
from support.threads import fork_when_quiet

pytestmark = pytest.mark.timed


@pytest.mark.parametrize("api, platform, env", [
    ("core", "egl", {}), ("compat", "glx", {}), ("core", "glx", {"mesa_glthread": "true"}),
])
def test_values_are_exact(db, api, platform, env):
    recording = record(db, run_ramp, 20, api, platform, env=env)
    draws = [1, *range(1, 20)]

    assert recording.frames("frame") == list(range(20))
    assert recording.frames("frames") == [1] * 20
    assert recording.frames("draw-calls") == draws
    assert recording.frames("ia-vertices") == [3 * count for count in draws]
    assert recording.frames("samples-passed") == [16 * count for count in draws]
    assert recording.frames("program-links") == [1] + [0] * 19
    assert None not in recording.frames("gpu-time")[1:] + recording.frames("ps-invocations")

    starts, durations = recording.frames("time"), recording.frames("duration")
    assert [start + length for start, length in zip(starts, durations)][:-1] == starts[1:]
    assert sum(recording.frames("wall-time")) == pytest.approx(sum(durations), rel=0.1)
    assert os.listdir(db.parent) == [db.name]
    assert recording.stderr.split("glperfmon: ")[1:] == [f"recorded 20 frames in {db}\n"]


def test_it_says_what_was_recorded(db):
    recording = record(db, run_ramp, 2)
    properties = recording.properties()

    assert json.loads(properties["command"]) == client.command(run_ramp, 2)
    assert (properties["status"], properties["dropped"], properties["frame_on"]) == (0, 0, "swap")
    assert recording.column("PRAGMA user_version") == [2]
    [(renderer, version)] = recording.rows("SELECT renderer, version FROM contexts")
    assert drivers.RENDERER in renderer and "Mesa" in version
    assert recording.rows("SELECT unit, description FROM counters WHERE name = 'wall-time'") == [
        ("ns", "Time that passed.")]


def draw_passes():
    context = ramp(1)
    for _ in range(3):
        with debug_group(b"outer"):
            scene.draw(1)
            gl.PushDebugGroup(gl.DEBUG_SOURCE_THIRD_PARTY, 0, 5, b"inner, cut")
            scene.draw(2)
            time.sleep(0.01)
            gl.PopDebugGroup()
        gl.PushGroupMarkerEXT(0, b"marker")
        scene.draw(4)
        gl.PopDebugGroup()
        gl.PushDebugGroup(gl.DEBUG_SOURCE_API, 0, -1, b"refused")
        scene.draw(1)
        gl.PopGroupMarkerEXT()
        context.swap()
    gl.Finish()


def test_passes_nest_and_only_their_own_pop_ends_them(db):
    recording = record(db, draw_passes)

    assert recording.rows("SELECT frame, depth, name, draws, vertices FROM passes") == [
        (frame, *rest) for frame in (1, 2, 3)
        for rest in [(0, "outer", 2, 9), (1, "inner", 1, 6), (0, "marker", 2, 15)]]
    assert recording.frames("ia-vertices") == [3, 24, 24, 24]
    assert None not in recording.column("SELECT gpu_time FROM passes JOIN probes USING (frame)")
    assert min(recording.column("SELECT duration FROM passes WHERE name != 'marker'")) >= 10e6


def nest_deeply():
    context = ramp(1)
    for depth in range(70):
        gl.PushGroupMarkerEXT(0, b"x" * 1000)
    for depth in range(80):
        gl.PopGroupMarkerEXT()
    with debug_group(b"after"):
        context.swap()


def test_passes_past_the_limits_are_cut_or_dropped_and_counted(db):
    recording = record(db, nest_deeply)

    assert recording.rows("SELECT depth, name FROM passes") == [
        *((depth, "x" * 255) for depth in range(64)), (0, "after")]
    assert recording.properties()["dropped"] == 6 and "6 records were dropped" in recording.stderr


def has_post_sub_buffer():
    """Mesa 26 no longer has the function."""
    return bool(contexts.egl_address("PostSubBufferNV"))


def swap_in_every_way():
    context = current_context()
    surface = (context.display, context.surface)
    context.swap()
    egl("SwapBuffersWithDamageKHR", INT, P, P, P, INT)(*surface, None, 0)
    egl("SwapBuffersWithDamageEXT", INT, P, P, P, INT)(*surface, None, 0)
    if has_post_sub_buffer():
        egl("PostSubBufferNV", INT, P, P, *[INT] * 4)(*surface, 0, 0, 1, 1)
    context.release()

    context = current_context(platform="glx")
    contexts.glx("SwapBuffersMscOML", c.c_int64, P, contexts.XID, *[c.c_int64] * 3)(
        context.display, context.surface, 0, 0, 0)


def test_every_kind_of_swap_ends_a_frame(db):
    egl_swaps = 3 + call(has_post_sub_buffer, under=())
    assert record(db, swap_in_every_way).frames("context") == [1] * egl_swaps + [2]


def never_swap():
    current_context()
    pixel = c.c_uint()
    for _ in range(6):
        gl.Clear(0)
        gl.Flush()
        gl.Clear(0)
        gl.Flush()
        gl.ReadPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, c.byref(pixel))
    gl.Finish()


@pytest.mark.parametrize("boundary, clears", [
    ("flush", [1] * 12), ("glReadPixels", [2] * 6), ("FINISH", [12]),
])
def test_another_call_can_end_frames(db, boundary, clears):
    assert record(db, never_swap, options=["--frame-on", boundary]).frames("clears") == clears


def test_without_a_frame_it_says_what_to_pass(db):
    assert "no frame was seen on swap: pass --frame-on flush or readpixels\n" in record(
        db, never_swap).stderr


def test_without_gl_it_says_so(db):
    assert "nothing was counted" in build.run(*recorder(db), "true").stderr
    assert Recording(db).frames("frame") == []


def spread_out():
    def on_thread():
        c.CDLL(None).prctl(15, b"painter")
        ramp(2).release()

    for _ in range(2):
        context = ramp(3)
        context.release()
        context.destroy()
    thread = threading.Thread(target=on_thread)
    thread.start()
    thread.join()
    subprocess.run(client.command(run_ramp, 4), check=True, close_fds=True)


def test_contexts_threads_and_child_processes_go_into_one_file(db):
    rows = record(db, spread_out).rows(
        "SELECT c.id, count(*), pid, t.name FROM frames f JOIN contexts c ON c.id = f.context"
        " JOIN processes p ON p.id = c.process JOIN threads t ON t.process = p.id AND t.tid = f.tid"
        " GROUP BY c.id")
    ids, counts, pids, thread_names = zip(*rows)

    assert (ids, counts) == ((1, 2, 3, 4), (3, 3, 2, 4))
    assert pids[0] == pids[1] == pids[2] != pids[3]
    assert [name == "painter" for name in thread_names] == [False, False, True, False]


def fork_and_go_on():
    context = current_context()
    context.swap()
    if fork_when_quiet() == 0:
        context.make_current()
        context.swap()
        os._exit(0)
    os.wait()
    context.swap()


def test_a_forked_child_does_not_write_into_its_parents_stream(db):
    recording = record(db, fork_and_go_on, options=["-e", "api"], env={"LP_NUM_THREADS": 0})
    assert recording.rows("SELECT context, frame FROM frames") == [(1, 0), (1, 1), (2, 0)]
    assert recording.properties()["dropped"] == 0


def swap_for(seconds):
    context = current_context()
    for _ in range(int(seconds * 100)):
        time.sleep(0.01)
        context.swap()


def test_delay_and_duration(db):
    recording = record(db, swap_for, 2.0, options=["--delay", "1.5", "--duration", "300ms"])
    starts, numbers = recording.frames("time"), recording.frames("frame")

    assert 1.5e9 <= starts[0] and starts[-1] < 1.8e9
    assert numbers == list(range(numbers[0], numbers[-1] + 1)) and numbers[-1] < 199


def mind_own_business(api):
    """Keeps an error, a query and a monitor of its own across swaps, and returns what it sees."""
    context = current_context(api)
    scene.prepare()
    query, seen = gl.gen(gl.GenQueries), []
    target = gl.SAMPLES_PASSED if api == "core" else gl.ANY_SAMPLES_PASSED
    for _ in range(3):
        gl.BeginQuery(target, query)
        scene.draw()
        gl.Enable(gl.LIGHTING)
        context.swap()
        seen += [gl.GetError(), gl.GetError(), gl.get(gl.GetQueryiv, target, gl.CURRENT_QUERY)]
        with debug_group(b"pass"):
            scene.draw()
        gl.EndQuery(target)
        seen += [gl.get(gl.GetQueryObjectuiv, query, gl.QUERY_RESULT), gl.gen(gl.GenQueries)]
    gl.Finish()
    return seen


@pytest.mark.parametrize("api, env", [
    ("core", {}), ("es3", {}), ("es2", {"MESA_GLES_VERSION_OVERRIDE": "2.0"}),
])
def test_the_program_sees_what_it_sees_alone(db, api, env):
    assert call(mind_own_business, api, under=recorder(db), env=env) == call(
        mind_own_business, api, under=(), env=env)

    recording = Recording(db)
    assert recording.frames("draw-calls") == [2, 2, 2]
    if api == "core":
        assert recording.frames("samples-passed") == [32, 32, 32]
    else:
        assert "samples-passed" not in recording.column("SELECT name FROM counters")


def use_the_drivers_counters():
    context = ramp(1)
    counter = names_in("SQ")[4]
    monitor = Monitor(counter)
    assert monitor.name == 1
    with monitor:
        context.swap()
    assert (gl.GetError(), monitor.result()) == (gl.NO_ERROR, {counter: 0})
    context.swap()
    context.swap()
    gl.Finish()


def test_capture_yields_the_drivers_counters_to_the_program(db):
    recording = record(db, use_the_drivers_counters, options=["-e", "gpin_001,frames"],
                       **build.on_fake_amdgpu())

    assert [value is not None for value in recording.frames("GPIN_001")] == [1, 0, 0, 1]
    assert recording.frames("frames") == [1] * 4


def lose_the_sensor_for_a_while():
    script = c.CDLL(None).fake_amdgpu_script
    context = current_context()
    for setting in (b"40", b"EINVAL", b"250", b"0xffffffff", b"60"):
        script(b"sensor.gpu_load = " + setting)
        for _ in range(3):
            time.sleep(0.05)
            context.swap()


def test_a_failed_sample_is_null_and_later_ones_recover(db):
    loads = record(db, lose_the_sensor_for_a_while, options=["-e", "gpu-load"],
                   **build.on_fake_amdgpu()).frames("gpu-load")
    assert loads[1::3] == [40, None, None, None, 60]


def use_a_video_engine_later():
    context = ramp(2)
    c.CDLL(None).fake_amdgpu_script(b"engine.dec = +1000")
    for _ in range(4):
        context.swap()


def test_a_counter_that_appears_later_gets_a_column_from_then_on(db):
    recording = record(db, use_a_video_engine_later, options=["-e", "engine-*"],
                       **build.on_fake_amdgpu())
    times = recording.frames("engine-dec-time")
    assert times[:2] == [None, None] and times[-1] >= 1000
