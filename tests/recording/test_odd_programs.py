# SPDX-License-Identifier: MIT
"""Programs and launches in which frames could go missing without a word."""

import os
import subprocess

import pytest

from recording.programs import ramp, run_ramp
from support import build, client
from support.contexts import current_context
from support.gl import gl
from support.recording import Recording, record, recorder


def lose_track_of_begin(how):
    context = current_context("compat")
    if how == "failed begin":
        gl.Begin(0xdead)
        assert gl.GetError() == gl.INVALID_ENUM
    else:
        gl.NewList(1, gl.COMPILE)
        gl.End()
        gl.EndList()
        gl.Begin(gl.POINTS)
        gl.CallList(1)
    for _ in range(5):
        context.swap()
    assert gl.GetError() == 0


@pytest.mark.parametrize("how", ["failed begin", "end in a list"])
def test_frames_go_on_after_a_begin_with_no_end_in_sight(db, how):
    assert record(db, lose_track_of_begin, how).frames("frame") == list(range(5))


def test_closed_standard_streams(db):
    build.run(*recorder(db, "-e", "api,NEVER_SEEN"), "sh", "-c", '"$@" >/dev/null', "sh",
              *client.command(run_ramp, 5), env=client.environment(),
              preexec_fn=lambda: os.closerange(0, 3))
    assert Recording(db).frames("draw-calls") == [1, 1, 2, 3, 4]


def swap_beside_a_child_in_a_pid_namespace():
    context = ramp(3)
    subprocess.run(["unshare", "--pid", "--fork", *client.command(run_ramp, 5)], check=True)
    for _ in range(4):
        context.swap()


def test_a_child_in_a_pid_namespace_is_recorded_and_stops_nothing(db):
    if build.run("unshare", "--map-root-user", "true", status=None).returncode:
        pytest.skip("missing extra: permission to make a user namespace")
    build.run("unshare", "--map-root-user", *recorder(db),
              *client.command(swap_beside_a_child_in_a_pid_namespace), env=client.environment())
    assert len(Recording(db).frames("frame")) == 3 + 5 + 4
