# SPDX-License-Identifier: MIT
"""`-e pass:NAME` gives counters to passes."""

import json
import re

import pytest

from support import build, perfmon, scene
from support.contexts import current_context
from support.gl import gl
from support.recording import record, recorder

# Each draw misses on a tenth of a monitor's requests, so a pass's rate tells how many it made.
NAVI21 = build.on_fake_amdgpu(
    "navi21", "event_per_draw.sq.4 = 8; event.gl2c.3 = 100; event_per_draw.gl2c.43 = 10;"
    "event.pa_su.8 = 100; event_per_draw.pa_su.55 = 2; event_per_draw.pa_su.21 = 3")

# The last is the automatic pass of the draw outside the groups.
DRAWS = {"scene": 4, "shadows": 1, "lighting": 3, "window": 1}


def draw_passes(frames, outer_name=None):
    context = current_context("core")
    scene.prepare()
    context.swap()
    if outer_name:
        gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 0, -1, outer_name.encode())
    for _ in range(frames):
        with scene.debug_group(b"scene"):
            for name in ("shadows", "lighting"):
                with scene.debug_group(name.encode()):
                    for _ in range(DRAWS[name]):
                        scene.draw()
        scene.draw()
        context.swap()


def means(recording):
    """{counter: {pass: its mean}} as `report` gives them."""
    found = {}
    report = json.loads(build.glperfmon("report", recording.path, "--json").stdout)
    for row in report["pass_counters"]:
        found.setdefault(row["counter"], {})[row["pass"]] = row["mean"]
    return found


def test_our_own_counters_are_in_every_run_of_every_pass(tmp_path):
    recording = record(tmp_path / "a.db", draw_passes, 3,
                       options=["-e", "clears, Pass: samples-passed,pass:vertices-per-*"])

    assert means(recording) == {
        "samples-passed": {name: 16 * draws for name, draws in DRAWS.items()},
        "vertices-per-draw": dict.fromkeys(DRAWS, 3),
    }
    assert recording.column("SELECT count(*) FROM pass_counters JOIN passes USING (context, pass)"
                            " WHERE NOT automatic") == [3 * 3 * 2]
    assert recording.frames("samples-passed")[1:] == [5 * 16] * 3


@pytest.mark.parametrize("outer_name", [None, "the whole game"])
def test_each_depth_of_passes_and_the_frame_take_turns_at_the_driver(tmp_path, outer_name):
    recording = record(tmp_path / "a.db", draw_passes, 24, outer_name,
                       options=["-e", "pass:l2-hit-rate,pass:waves"], **NAVI21)
    text = build.glperfmon("report", recording.path).stdout

    assert means(recording) == {
        "l2-hit-rate": {name: 100 - 10 * draws for name, draws in DRAWS.items()},
        "waves": {name: 32 * draws for name, draws in DRAWS.items()},
    }
    assert set(recording.frames("waves")[1:]) == {5 * 32, None}
    assert re.search(r"waves +l2-hit-rate\n +128 +60 % +scene\n +32 +90 % +shadows\n", text)


def test_counters_that_do_not_fit_together_take_turns_in_passes_too(tmp_path):
    recording = record(tmp_path / "a.db", draw_passes, 30, options=[
        "-e", "pass:face-cull-rate,pass:clip-rate,pass:view-cull-rate,waves"], **NAVI21)

    assert means(recording) == {
        name: {pass_name: rate * draws for pass_name, draws in DRAWS.items()}
        for name, rate in {"face-cull-rate": 2, "clip-rate": 3, "view-cull-rate": 0}.items()}


def monitor_inside_passes():
    context = current_context("core")
    scene.prepare()
    monitor = perfmon.Monitor("waves")
    for _ in range(6):
        with scene.debug_group(b"pass"), monitor:
            scene.draw()
        assert gl.GetError() == gl.NO_ERROR and monitor.result() == {"waves": 32}
        context.swap()


def test_the_programs_own_monitor_comes_before_a_passes(tmp_path):
    recording = record(tmp_path / "a.db", monitor_inside_passes, options=["-e", "pass:waves"],
                       **NAVI21)
    assert means(recording) == {}


@pytest.mark.parametrize("pattern, cause", [
    ("pass:", "'pass:' needs a counter after it"),
    ("pass:l2-hit-rat", "no counter 'l2-hit-rat'; the nearest are l2-hit-rate, "),
])
def test_a_bad_name_is_refused(tmp_path, pattern, cause):
    assert cause in build.run(*recorder(tmp_path / "a.db", "-e", pattern), "true", status=2).stderr


def draw_to_two_targets(frames):
    context = current_context("core")
    scene.prepare()
    gl.BindRenderbuffer(gl.RENDERBUFFER, target := gl.gen(gl.GenRenderbuffers))
    gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 16, 16)
    gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer := gl.gen(gl.GenFramebuffers))
    gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target)
    for _ in range(frames):
        for bound, draws in ((framebuffer, 1), (0, 3)):
            gl.BindFramebuffer(gl.FRAMEBUFFER, bound)
            for _ in range(draws):
                scene.draw()
        context.swap()


def test_a_program_without_groups_gets_a_rate_for_each_render_target(tmp_path):
    recording = record(tmp_path / "a.db", draw_to_two_targets, 40,
                       options=["-e", "pass:l2-hit-rate"], **NAVI21)

    assert {name.split()[0]: rate for name, rate in means(recording)["l2-hit-rate"].items()} == {
        "framebuffer": 90, "window": 70}
    assert recording.column("SELECT count(*) FROM pass_counters")[0] >= 30
