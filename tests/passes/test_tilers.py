# SPDX-License-Identifier: MIT
"""On a mock vendor that pays for queries what the drivers of tile-based GPUs pay."""

import contextlib
import ctypes as c
import json

import pytest

from support import build, scene
from support.client import call
from support.gl import gl
from support.perfmon import Monitor
from support.recording import Recording, recorder

from passes import scenes

pytestmark = pytest.mark.timed

MOCK = build.BUILD / "tests/clients/libEGL_tiler.so.0"
TILERS = ["Mali-G52 r1 (Panfrost)", "Apple M1 (G13G B1)", "V3D 4.2.14", "FD630",
          "Adreno (TM) 640"]
FRAMES = 40
GPU_DISJOINT = 0x8FBB


def mock(name):
    return c.c_int.in_dll(c.CDLL(MOCK), f"mock_{name}")


@pytest.fixture
def on(tmp_path):
    manifest = tmp_path / "tiler.json"
    manifest.write_text(json.dumps({"file_format_version": "1.0.0",
                                    "ICD": {"library_path": str(MOCK)}}))
    return lambda renderer: {"__EGL_VENDOR_LIBRARY_FILENAMES": manifest, "MOCK_RENDERER": renderer}


def play(has_groups):
    """Returns the frames in which a render pass was split, and the mock's other counts."""
    context, split = scenes.start(), []
    target = scenes.label(gl.FRAMEBUFFER, scenes.make_target(16), "shadows")
    programs = [scenes.make_program(1), scenes.make_program(2)]
    for frame in range(FRAMES):
        before = mock("split_passes").value
        for framebuffer in target, 0:
            gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
            for program in programs:
                is_grouped = has_groups and program == programs[1]
                with scene.debug_group(b"hud") if is_grouped else contextlib.nullcontext():
                    gl.UseProgram(program)
                    scene.draw()
        context.swap()
        split += [frame] * (mock("split_passes").value > before)
    return split, *(mock(name).value for name in ("blocked_polls", "finishes", "vertex_queries"))


@pytest.mark.parametrize("renderer, has_groups", [(TILERS[0], True), *((t, False) for t in TILERS)])
def test_a_tiler_is_never_waited_for_and_only_probes_split_its_passes(db, on, renderer, has_groups):
    split, blocked, finishes, vertex_queries = call(play, has_groups, under=recorder(db),
                                                    env=on(renderer))
    recording = Recording(db)

    assert (blocked, finishes, vertex_queries > 0) == (0, 0, "Apple" not in renderer)
    assert split == recording.column("SELECT frame FROM probes") and len(split) < FRAMES / 5
    assert None not in recording.frames("gpu-time") + recording.frames("ps-invocations")
    passes = scenes.by_name(scenes.report(db)["passes"])
    assert passes.keys() == {"shadows", "window", *["hud"] * has_groups}
    assert all(each["gpu_time"] is not None and each["fragments"] for each in passes.values())


def test_the_mock_notices_what_other_gpus_are_put_through(db, on):
    split, blocked, finishes, _ = call(play, True, under=recorder(db), env=on("Radeon"))

    assert (len(split), blocked > 0, finishes) == (FRAMES, True, 0)


def test_vertices_are_counted_on_asahi_if_asked_for(db, on):
    call(play, False, under=recorder(db, "-e", "ia-vertices"), env=on(TILERS[1]))

    assert Recording(db).frames("ia-vertices")[1:] == [12] * (FRAMES - 1)


def jump_the_clock(reads_first):
    scenes.start("es3")
    seen, times = [], [None]
    for jumps in False, True, False:
        monitor = Monitor("gpu-time").begin()
        scene.draw()
        mock("disjoint").value = jumps
        monitor.end()
        flags = [gl.get(gl.GetIntegerv, GPU_DISJOINT)] if reads_first else []
        # A read that fails repeats the last good value.
        times.append(monitor.result()["gpu-time"])
        flags += [gl.get(gl.GetIntegerv, GPU_DISJOINT) for _ in range(2 - reads_first)]
        seen.append((times[-1] != times[-2], flags))
    return seen


@pytest.mark.parametrize("api, reads_first", [("es3", False), ("es3", True)])
def test_a_disjoint_interval_is_dropped_and_the_program_still_sees_the_flag(on, api, reads_first):
    assert call(jump_the_clock, reads_first, env=on("Radeon")) == [
        (True, [0, 0]), (False, [1, 0]), (True, [0, 0])]
