# SPDX-License-Identifier: MIT
"""Programs that several tests record."""

import sys

from support import scene
from support.contexts import current_context
from support.gl import gl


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
