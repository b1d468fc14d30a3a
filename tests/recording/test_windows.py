# SPDX-License-Identifier: MIT
"""Frames belong to windows, and all work is counted once."""

import ctypes as c
import json
import os
import signal
import subprocess
import threading
import time

import pytest

from recording.programs import counted, draw, stat
from report.synthetic import diff, report
from support import build, client, contexts, scene
from support.contexts import INT, P, PLATFORMS, current_context, egl
from support.gl import gl
from support.recording import Recording, record

pytestmark = pytest.mark.timed

BOTH = pytest.mark.parametrize("platform", PLATFORMS)


def frames_by_window(summary):
    return [window["frames"] for window in summary["windows"]]


def report_with(db, *options):
    return json.loads(build.glperfmon("report", db, "--json", *options).stdout)


def bind(context, surface_of):
    own, context.surface = context.surface, surface_of.surface
    context.make_current()
    context.surface = own


def two_windows(platform, num_contexts, every):
    main, side = PLATFORMS[platform](), PLATFORMS[platform]()
    for tick in range(60):
        main.make_current()
        draw(10)
        main.swap()
        if every and tick % every == 0:
            bind(side if num_contexts == 2 else main, side)
            draw(1)
            side.swap()
        time.sleep(0.005)


@BOTH
@pytest.mark.parametrize("num_contexts, every", [(1, 1), (2, 1), (2, 10)])
def test_each_window_has_its_own_frames_and_rate(db, platform, num_contexts, every):
    recording = record(db, two_windows, platform, num_contexts, every)
    main, side = report(db)["windows"]

    assert recording.rows('SELECT window, count(*), min("draw-calls"), max("ia-vertices")'
                          " FROM frames GROUP BY 1") == [(1, 60, 10, 30), (2, 60 // every, 1, 3)]
    assert main["fps"] == report(db)["fps"] == pytest.approx(every * side["fps"], rel=0.5)
    assert (main["width"], main["height"], main["chosen"]) == (contexts.SIZE, contexts.SIZE, True)
    assert report_with(db, "--window", 2)["fps"] == side["fps"]


def test_a_gate_sees_the_work_of_another_window(db, tmp_path):
    record(tmp_path / "one.db", two_windows, "egl", 2, 0)
    record(db, two_windows, "egl", 2, 1)
    diff(tmp_path / "one.db", db, "--fail-above=draw-calls=5%", status=1)
    diff(tmp_path / "one.db", db, "--fail-above=draw-calls=5%", "--window=1")


def play(frames, pause=0):
    context = current_context()
    for _ in range(frames):
        draw(1)
        time.sleep(pause)
        context.swap()


def launch_game():
    play(5, 0.02)
    subprocess.run(client.command(play, 30), check=True)


def test_a_launcher_is_listed_beside_its_game(db):
    launcher = record(db, launch_game).column("SELECT pid FROM processes ORDER BY id")[0]

    assert frames_by_window(report(db)) == [30, 5] and report(db)["frames"] == 30
    assert f"(pid {launcher}), 5 frames" in build.glperfmon("report", db).stdout
    assert report_with(db, "--process", launcher)["frames"] == 5
    for option in ("--window=9", "--window=x", "--window=0", "--process=nobody"):
        assert option.split("=")[1] in build.glperfmon("report", db, option, status=2).stderr


def test_stat_keeps_its_summary_if_the_choice_matches_nothing():
    assert stat(play, 5, options=["--window", 9])["frames"] == 5


def replace(platform, what):
    context = surface = current_context(platform=platform)
    for frame in range(120):
        if frame and frame % 30 == 0:
            context.release()
            if what == "window":
                context.destroy()
            time.sleep(0.3)
            context = PLATFORMS[platform]()
            surface = context if what == "window" else surface
            bind(context, surface)
        draw(1)
        surface.swap()


@BOTH
@pytest.mark.parametrize("what", ["context", "window"])
def test_frames_go_on_when_a_context_or_a_window_is_replaced(db, platform, what):
    recording = record(db, replace, platform, what)

    assert recording.rows('SELECT window, frame, "ia-vertices" FROM frames') == [
        (1, frame, 3) for frame in range(120)]
    assert {each["worst_frame"] for each in report(db)["stutters"][:3]} == {30, 60, 90}


def release_before_each_swap():
    context = contexts.GlxContext()
    for _ in range(20):
        context.make_current()
        draw(10)
        context.release()
        context.swap()


def test_a_swap_needs_no_context(db):
    assert record(db, release_before_each_swap).rows(
        'SELECT context, frames, "draw-calls", "ia-vertices" FROM frames') == [(1, 1, 10, 30)] * 20


def render_on_threads():
    def render():
        context = current_context()
        all_begun.wait()
        for _ in range(20):
            sum(range(200000))
            context.swap()

    threads, all_begun = [threading.Thread(target=render) for _ in range(4)], threading.Barrier(4)
    contexts.egl_display()
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(time.process_time())


def test_the_processs_time_is_counted_once(tmp_path):
    out = tmp_path / "out.json"
    truth = build.glperfmon("stat", "--json", "-o", out, "--", *client.command(render_on_threads),
                            env=client.environment()).stdout
    summary = json.loads(out.read_text())

    assert frames_by_window(summary) == [20] * 4
    assert 0.98 <= counted(summary, "process-time") / 1e9 / float(truth) <= 1.3


def composite(platform, draws):
    top = PLATFORMS[platform]()
    canvas = PLATFORMS[platform](share=top)
    for _ in range(10):
        canvas.make_current()
        draw(draws)
        top.make_current()
        draw(1)
        top.swap()


@BOTH
def test_a_canvas_is_counted_in_the_frame_that_it_serves(db, platform):
    assert record(db, composite, platform, 50).rows(
        'SELECT window, context, "draw-calls", "ia-vertices" FROM frames') == [(1, 2, 51, 153)] * 10


def load_beside(uploads, stays_current):
    main = current_context()
    loader = contexts.EglContext(share=main)
    loader.surface, done = None, threading.Event()

    def load():
        loader.make_current()
        gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
        for _ in range(uploads):
            gl.BufferData(gl.ARRAY_BUFFER, 1000, bytes(1000), gl.STATIC_DRAW)
            gl.shader(gl.VERTEX_SHADER, "void main() {}")
        gl.Finish()
        if not stays_current:
            loader.release()
        done.set()
        time.sleep(60)

    for frame in range(30):
        if frame == 20:
            threading.Thread(target=load, daemon=True).start()
            done.wait()
        main.swap()


@pytest.mark.parametrize("stays_current", [False, True])
def test_a_loaders_calls_are_in_the_frame_beside_them_and_its_time_is_not(db, tmp_path,
                                                                          stays_current):
    recording = record(db, load_beside, 7, stays_current)
    record(tmp_path / "less.db", load_beside, 1, stays_current)

    assert recording.rows('SELECT frame, "buffer-upload-bytes", "shader-compiles", "shader-time"'
                          ' FROM frames WHERE "shader-compiles"') == [(20, 7000, 7, 0)]
    assert recording.rows("""SELECT frame, "shader-time" > 0 FROM other_work
                             WHERE kind = 'background'""") == [(20, 1)]
    for gate in ("shader-compiles=0%", "buffer-upload-bytes=5%"):
        diff(tmp_path / "less.db", db, "--fail-above", gate, status=1)


def work_after_the_last_swap(frames, draws, ending, platform="egl"):
    context = current_context(platform=platform)
    for _ in range(frames):
        draw(1)
        context.swap()
    draw(draws)
    if ending in ("release", "destroy", "terminate"):
        context.release()
    if ending in ("destroy", "destroy while current"):
        context.destroy()
    if ending == "terminate":
        egl("Terminate", INT, P)(context.display)
    if ending == "_exit":
        os._exit(0)
    if ending == "freeze":
        time.sleep(0.7)
    if ending in ("kill", "freeze"):
        os.kill(os.getpid(), signal.SIGKILL)
    if ending == "abort":
        os.abort()


@pytest.mark.parametrize("platform, ending", [
    *(("egl", each) for each in ("return", "release", "destroy", "destroy while current",
                                 "terminate")),
    *(("glx", each) for each in ("return", "release", "destroy"))])
def test_an_orderly_end_has_every_count(platform, ending):
    summary = stat(work_after_the_last_swap, 10, 500, ending, platform)

    assert (counted(summary, "draw-calls"), counted(summary, "ia-vertices")) == (510, 1530)
    assert (counted(summary, "draw-calls", "shutdown"), summary["notices"]) == (500, [])
    assert counted(summary, "ia-vertices", "frames") == 10


@pytest.mark.parametrize("ending, status", [("_exit", 0), ("kill", -9)])
def test_a_sudden_end_has_every_call_and_says_what_it_lacks(ending, status):
    summary = stat(work_after_the_last_swap, 10, 500, ending, status=status)

    assert counted(summary, "draw-calls") == 510
    assert "GPU's counts" in summary["notices"][0]


def test_a_program_without_frames_has_totals_and_gates(db, tmp_path):
    assert counted(stat(work_after_the_last_swap, 0, 40, "return"), "ia-vertices") == 120

    record(db, work_after_the_last_swap, 0, 40, "return")
    record(tmp_path / "more.db", work_after_the_last_swap, 0, 44, "return")
    diff(db, db, "--fail-above=draw-calls=1%")
    diff(db, tmp_path / "more.db", "--fail-above=draw-calls=1%", status=1)


def test_every_subcommand_names_a_crash(db):
    words, program = "ended by SIGABRT in frame 10", (work_after_the_last_swap, 10, 1, "abort")

    assert words in record(db, *program, status=-6).stderr
    assert words in build.glperfmon("report", db).stdout
    assert words in build.glperfmon("diff", db, db).stdout
    for summary in (report(db), diff(db, db)["new"], stat(*program, status=-6)):
        assert (summary["status"], summary["signal"]) == (134, "SIGABRT")


def test_a_frame_that_never_finished_is_a_stutter(db):
    record(db, work_after_the_last_swap, 10, 1, "freeze", status=-9)
    worst = report(db)["stutters"][0]

    assert (worst["worst_frame"], worst["unfinished"], report(db)["frames"]) == (10, True, 10)
    assert worst["duration"] >= 0.7e9 and "never finished" in worst["evidence"]


@pytest.mark.parametrize("script", ['"$@"; sleep 2.5; exit 1', '"$@" & exec timeout 3 sleep 9'],
                         ids=["waited for", "a zombie"])
def test_a_process_that_dies_before_its_launcher_did_not_freeze(db, script):
    game = client.command(work_after_the_last_swap, 10, 1, "kill")
    build.glperfmon("record", "-o", db, "--", "sh", "-c", script, "sh", *game,
                    env=client.environment(), status=None)

    [duration] = Recording(db).column("SELECT duration FROM other_work WHERE kind = 'interrupted'")
    assert duration < 0.4e9 and not any(each["unfinished"] for each in report(db)["stutters"])


def test_a_frames_duration_and_counters_end_together(db):
    started = time.monotonic_ns()
    recording = record(db, play, 3000)
    pairs = zip(recording.frames("duration"), recording.frames("wall-time"))

    assert sum(abs(duration - wall) > max(duration / 10, 2000) for duration, wall in pairs) <= 9
    assert started < recording.properties()["monotonic_origin"] < time.monotonic_ns()


def stream(how):
    context = current_context("core")
    gl.BindBuffer(gl.ARRAY_BUFFER, buffer := gl.gen(gl.GenBuffers))
    persistent = gl.MAP_WRITE_BIT | gl.MAP_PERSISTENT_BIT
    gl.BufferStorage(gl.ARRAY_BUFFER, 4096, None,
                     persistent | gl.MAP_COHERENT_BIT | gl.MAP_READ_BIT)
    if how in ("flushed", "coherent"):
        extra = gl.MAP_COHERENT_BIT if how == "coherent" else gl.MAP_FLUSH_EXPLICIT_BIT
        gl.MapBufferRange(gl.ARRAY_BUFFER, 0, 2048, persistent | extra)
    for frame in range(4):
        if how == "flushed":
            gl.FlushMappedBufferRange(gl.ARRAY_BUFFER, 0, 100)
        elif how == "range":
            gl.MapBufferRange(gl.ARRAY_BUFFER, 96, 1000, gl.MAP_WRITE_BIT)
        elif how != "coherent":
            gl.MapBuffer(gl.ARRAY_BUFFER, gl.READ_ONLY if how == "read" else gl.WRITE_ONLY)
        if how not in ("flushed", "coherent"):
            gl.UnmapBuffer(gl.ARRAY_BUFFER)
        if how == "coherent" and frame == 2:
            gl.delete(gl.DeleteBuffers, buffer)
        context.swap()
    assert gl.GetError() == 0


@pytest.mark.parametrize("how, uploads, unseen", [
    ("whole", [4096] * 4, [0] * 4), ("range", [1000] * 4, [0] * 4), ("read", [0] * 4, [0] * 4),
    ("flushed", [100] * 4, [0] * 4), ("coherent", [2048, None, 0, 0], [2048, 2048, 0, 0]),
])
def test_uploads_through_mappings(db, how, uploads, unseen):
    recording = record(db, stream, how)
    assert (recording.frames("mapped-upload-bytes"), recording.frames("persistent-map-bytes")) == (
        uploads, unseen)


def terminate_frames():
    current_context("core")
    count = gl.get(gl.GetIntegerv, gl.NUM_EXTENSIONS)
    if "GL_GREMEDY_frame_terminator" in [gl.string(gl.EXTENSIONS, i) for i in range(count)]:
        for _ in range(3):
            gl.Clear(0)
            gl.FrameTerminatorGREMEDY()


def test_the_frame_terminator_is_offered_and_ends_frames(db):
    recording = record(db, terminate_frames, options=["--frame-on", "gremedy"])
    assert recording.frames("clears") == [1] * 3


def label_passes():
    context = current_context()
    with scene.debug_group(b"level"):
        for _ in range(5):
            for name in (b"shadows", b"opaque", c.c_void_p(1)):
                gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 0, 0, name)
                gl.PopDebugGroup()
            context.swap()


def test_names_of_length_0_and_a_group_over_all_frames(db):
    record(db, label_passes)
    passes = {each["name"]: each for each in report(db)["passes"]}

    assert set(passes) == {"level", "shadows", "opaque", ""}
    assert passes["level"]["spans_frames"] and not passes["level"]["startup_only"]
