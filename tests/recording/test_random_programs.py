# SPDX-License-Identifier: MIT
"""Random processes, threads, contexts and windows: every total is exact."""

import concurrent.futures
import os
import random
import signal
import subprocess

import pytest

from recording.programs import counted, draw, stat
from support import build, client
from support.contexts import PLATFORMS
from support.gl import gl


def plan(seed):
    """A process is (platform, ending, steps), and a step (thread, context, action, amount)."""
    generator = random.Random(seed)
    processes = []
    for _ in range(generator.randint(1, 3)):
        threads, contexts = generator.randint(1, 3), generator.randint(1, 4)
        steps = []
        for _ in range(generator.randint(5, 60)):
            context = generator.randrange(contexts)
            thread = context % threads if generator.random() < 0.8 else generator.randrange(threads)
            action = generator.choice(["draw", "draw", "upload", "finish", "release"]
                                      + ["swap"] * 3 * (context != 1))
            steps.append((thread, context, action, generator.randint(1, 9)))
        processes.append((generator.choice(list(PLATFORMS)),
                          generator.choice(["return", "return", "kill"]), steps))
    return processes


def act(platform, ending, steps):
    first = PLATFORMS[platform]()
    contexts = [first, *(PLATFORMS[platform](share=first) for _ in range(3))]
    threads = [concurrent.futures.ThreadPoolExecutor(1) for _ in range(3)]
    current = {}

    def on(thread, function, *arguments):
        threads[thread].submit(function, *arguments).result()

    def upload(size):
        gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
        gl.BufferData(gl.ARRAY_BUFFER, size, bytes(size), gl.STATIC_DRAW)
        gl.BindBuffer(gl.ARRAY_BUFFER, 0)

    for thread, number, action, amount in steps:
        context = contexts[number]
        for other in [other for other in current if current[other] is context and other != thread]:
            on(other, current.pop(other).release)
        on(thread, context.make_current)
        current[thread] = context

        if action == "release":
            on(thread, current.pop(thread).release)
        elif action in ("draw", "upload"):
            on(thread, draw if action == "draw" else upload, amount)
        else:
            on(thread, context.swap if action == "swap" else gl.Finish)

    if ending == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    for thread, context in current.items():
        on(thread, context.release)


def run_all(seed):
    children = [subprocess.Popen(client.command(act, *process)) for process in plan(seed)]
    assert {child.wait() for child in children} <= {0, -signal.SIGKILL}


@pytest.mark.parametrize("seed", range(200 if build.THOROUGH else 14))
def test_totals_are_exact_and_each_window_has_its_frames(seed):
    processes = plan(seed)
    summary = stat(run_all, seed)

    def total(kind):
        return sum(amount for *_, steps in processes for *_, action, amount in steps
                   if action == kind)

    swaps = [sum(step[1:3] == (context, "swap") for step in steps)
             for *_, steps in processes for context in range(4)]
    assert [window["frames"] for window in summary["windows"]] == sorted(
        filter(None, swaps), reverse=True)
    assert [counted(summary, name) for name in ("frames", "draw-calls", "buffer-upload-bytes")] == [
        sum(swaps), total("draw"), total("upload")]
    if all(ending == "return" for _, ending, _ in processes):
        assert summary["notices"] == []
    assert summary["notices"] or counted(summary, "ia-vertices") == 3 * total("draw")
