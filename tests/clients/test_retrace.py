# SPDX-License-Identifier: MIT
"""Debian's glretrace and eglretrace, unmodified, on a trace of the client's known work."""

import json
import time

import pytest

from clients import programs, tracing
from support import build

# retracer, its window system, the traced client, the traced API
REPLAYS = [
    ("glretrace", None, "libgl", "gl"),
    ("eglretrace", None, "libglesv2", "egl"),
    ("eglretrace", "x11_egl", "libopengl-egl", "egl"),
    ("eglretrace", "surfaceless_egl", "libglesv2", "egl"),
]


@pytest.fixture(scope="module", params=REPLAYS, ids=lambda case: f"{case[0]}-{case[1] or 'glx'}")
def profile(request, tmp_path_factory):
    """A function that replays, and returns {heading: cells} of the table that is printed."""
    retracer, platform, client, api = request.param
    trace = tmp_path_factory.mktemp("retrace") / "client.trace"
    programs.run(client, under=tracing.command(api, trace), env=tracing.ENVIRONMENT)

    def replay(option, *counters):
        result = build.run(*build.RUN, retracer, "--benchmark",
                           f"{option}=GL_AMD_performance_monitor:{','.join(counters)}", trace,
                           env={"WAFFLE_PLATFORM": platform})
        assert "Warning" not in result.stderr

        rows = [line.split("\t") for line in result.stdout.splitlines() if "\t" in line]
        # A frame starts at the swap before it, so one trails that is never finished.
        finished = [row for row in rows if row[-1] != "-"]
        return {heading: [int(cell) if cell.isdigit() else cell for cell in cells]
                for heading, *cells in zip(*finished)}

    return replay


def profile_with_wall_time(profile, option):
    start = time.monotonic_ns()
    table = profile(option, "draw-calls", "wall-time")

    assert min(table["wall-time"]) > 0
    assert sum(table["wall-time"]) < time.monotonic_ns() - start
    return table


def test_each_frame(profile):
    assert profile_with_wall_time(profile, "--pframes")["draw-calls"] == programs.DRAWS


def test_each_draw(profile):
    table = profile_with_wall_time(profile, "--pdrawcalls")
    expected = [call for count in programs.DRAWS
                for call in [("glClear", 0)] + [("glDrawArrays", 1)] * count]

    assert list(zip(table["name"], table["draw-calls"])) == expected


def test_every_cpu_and_api_counter_at_once(profile):
    listed = json.loads(build.glperfmon("list", "--json").stdout)
    names = [counter["name"] for counter in listed if counter["group"] in ("cpu", "api")]
    table = profile("--pframes", *names)
    expected = {
        "frames": [0, 1, 1, 1],
        "draw-calls": programs.DRAWS,
        "clears": [1, 1, 1, 1],
        "compute-calls": [0, 0, 0, 0],
        "shader-compiles": [2, 0, 0, 0],
        "program-links": [1, 0, 0, 0],
        "program-binds": [1, 0, 0, 0],
        "buffer-upload-bytes": [24, 0, 0, 0],
    }

    assert set(table) == {"#", *names}
    assert {name: table[name] for name in expected} == expected
    assert table["shader-time"][0] > 0 and table["shader-time"][1:] == [0, 0, 0]
    assert min(table["resident-memory"]) > 1 << 20
