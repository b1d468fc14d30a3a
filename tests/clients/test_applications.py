# SPDX-License-Identifier: MIT
"""Debian's own GL programs run, and see the extension."""

import re

import pytest

from clients import tracing
from support import build

OURS = "GL_AMD_performance_monitor"


def test_glxinfo_lists_it_for_core_compatibility_and_gles():
    plain = build.run("glxinfo", "-s", "-l").stdout.splitlines()
    ours = build.run(*build.RUN, "glxinfo", "-s", "-l").stdout.splitlines()

    # The amounts of free memory change from one run to the next.
    added = [line.strip() for line in ours if line not in plain and not line.endswith(" MB")]
    assert added == [OURS] * 3


@pytest.mark.parametrize("program, api", [
    ("glmark2", "gl"), ("glmark2-es2", "egl"), ("glmark2-es2-wayland", "egl"),
])
def test_glmark2(program, api, request, tmp_path):
    """It makes a context for each scene, and prints no extensions: a trace shows what it got."""
    display = request.getfixturevalue("wayland") if "wayland" in program else {}
    command = [program, "--size", "64x64", "-b", "build:nframes=2", "-b", "texture:nframes=2"]
    trace = tmp_path / "glmark2.trace"

    alone = build.run(*build.RUN, *command, env=display)
    assert re.findall(r"\[(\w+)\] nframes=2: FPS", alone.stdout) == ["build", "texture"]
    assert "glperfmon:" not in alone.stderr

    build.run(*build.RUN, *tracing.command(api, trace), *command,
              env={**display, **tracing.ENVIRONMENT})
    lists = [call for call in tracing.calls(trace, "glGetString") if "GL_EXTENSIONS" in call]
    assert {text.count(OURS) for text in lists} == {1}
