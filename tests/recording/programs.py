# SPDX-License-Identifier: MIT
"""Programs that several tests record."""

import ctypes as c
import json
import sys
import tempfile

from support import build, client, scene
from support.contexts import current_context
from support.gl import array, gl

TRIANGLE = array(c.c_float, [0, 0, 0.1, 0, 0, 0.1])


def draw(count):
    """That many draws of three vertices, in a compatibility context that needs no setting up."""
    gl.EnableClientState(gl.VERTEX_ARRAY)
    gl.VertexPointer(2, gl.FLOAT, 0, TRIANGLE)
    for _ in range(count):
        gl.DrawArrays(gl.TRIANGLES, 0, 3)


def stat(function, *arguments, options=(), **run_options):
    """What `stat --json` says of a client."""
    with tempfile.TemporaryDirectory() as folder:
        build.glperfmon("stat", "--json", "-o", f"{folder}/out", *options, "--",
                        *client.command(function, *arguments), env=client.environment(),
                        **run_options)
        with open(f"{folder}/out") as file:
            return json.load(file)


def counted(summary, name, figure="total"):
    [value] = [counter[figure] for counter in summary["counters"] if counter["name"] == name]
    return value


def ramp(frames, api="core", platform="egl"):
    """Frame n makes n draws of one triangle and 16 samples, and frame 0 sets up and makes one."""
    context = current_context(api, platform)
    scene.prepare()
    for frame in range(frames):
        for _ in range(frame):
            scene.draw()
        context.swap()
    gl.Finish()
    return context


def run_ramp(*arguments):
    ramp(*arguments)


def swap_on_request():
    """For each number on standard input, swaps that often and answers."""
    context = current_context()
    for line in sys.stdin:
        for _ in range(int(line)):
            context.swap()
        print("done", flush=True)


def request_swaps(process, count):
    print(count, file=process.stdin, flush=True)
    assert process.stdout.readline() == "done\n"
