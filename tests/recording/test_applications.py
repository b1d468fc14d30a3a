# SPDX-License-Identifier: MIT
"""Unmodified programs record rightly."""

import signal
import sqlite3
import subprocess
import time

import pytest

from clients import programs, tracing
from support import build
from support.recording import Recording, recorder

pytestmark = pytest.mark.timed


def frames_so_far(db):
    try:
        return len(Recording(db).frames("frame"))
    except sqlite3.OperationalError:  # The file or its tables do not exist yet.
        return 0


def test_glxgears_until_it_is_terminated(db):
    with subprocess.Popen([*recorder(db, "-e", "api,pipeline"), "glxgears"],
                          env=build.environment(),
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        deadline = time.monotonic() + 60
        try:
            while frames_so_far(db) < 20:
                assert time.monotonic() < deadline
                time.sleep(0.05)
        finally:
            process.terminate()
        assert process.wait(60) == -signal.SIGTERM

    recording = Recording(db)
    assert set(recording.frames("draw-calls")) == {3}
    assert set(recording.frames("clears")) == {1}
    [vertices] = set(recording.frames("ia-vertices")[:-2])
    assert vertices >= 1076


@pytest.mark.parametrize("program", ["glmark2", "glmark2-es2"])
def test_glmark2_with_a_context_for_each_scene(db, program):
    scenes = ["-b", "build:nframes=5", "-b", "texture:nframes=7", "-b", "shadow:nframes=3"]
    build.run(*recorder(db), program, "--size", "64x64", *scenes)

    assert Recording(db).rows(
        'SELECT count(*), min("draw-calls"), max("draw-calls"), sum("program-links") > 0'
        " FROM frames GROUP BY context") == [(5, 1, 1, 1), (7, 1, 1, 1), (3, 3, 3, 1)]


@pytest.mark.parametrize("client", ["dlopen-egl", "libglesv2"])
def test_a_program_that_opens_egl_privately_or_never_loads_libgl(db, client):
    programs.run(client, under=recorder(db))
    assert Recording(db).frames("draw-calls") == programs.DRAWS


@pytest.mark.parametrize("ours_first", [True, False])
def test_beside_a_tracer_both_get_data(db, ours_first):
    trace = db.with_suffix(".trace")
    tools = [recorder(db), tracing.command("gl", trace)][::1 if ours_first else -1]
    programs.run("libgl", under=(*tools[0], *tools[1]), env=tracing.ENVIRONMENT)

    assert Recording(db).frames("draw-calls") == programs.DRAWS
    assert len(tracing.calls(trace, "glDrawArrays")) == sum(programs.DRAWS)
    assert tracing.calls(trace, "glBeginQuery") == []
