# SPDX-License-Identifier: MIT
"""An ITT task beside two clock reads and LTTng-UST, and what the command does with millions."""

import functools
import os
import re
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from support import build
from support.recording import Recording, recorder

from ..loop import FOLDER, Absent, Loop
from ..pinning import use_every_cpu
from ..spread import median_pair
from ..table import BYTES, COUNT, AtLeast, AtMost, Times, row

BATCH_SIZE = 20_000
BURST = 2_000_000
RUNS = 7

# Time for the command to notice the collector and prepare its buffers.
SETTLE_MS = 200

TaskTimes = namedtuple("TaskTimes", "median mean floor")
Usage = namedtuple("Usage", "seconds peak_bytes output")


def use(*command, env=None):
    """A command's CPU time and its own memory, without its children and the shared buffers."""
    with subprocess.Popen(list(map(str, command)), env=build.environment(env), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          preexec_fn=use_every_cpu) as process:
        folder, peak = Path(f"/proc/{process.pid}"), 0
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            sizes = re.findall(r"Rss(?:Anon|File):\s+(\d+)", (folder / "status").read_text())
            peak = max(peak, 1024 * sum(map(int, sizes)))
            time.sleep(0.02)
        seconds = int((folder / "schedstat").read_text().split()[0]) / 1e9
        output = process.stdout.read()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(seconds, peak, output)


def tasks(tracer, threads=1, count=BURST, settle_ms=SETTLE_MS):
    return FOLDER / f"tasks-{tracer}", threads, count // threads // BATCH_SIZE, settle_ms


def repeated(measure):
    return [TaskTimes(*map(float, measure().output.split())) for _ in range(RUNS)]


@functools.cache
def scratch():
    return tempfile.TemporaryDirectory()


def recording_of(name):
    return Path(scratch().name, f"{name}.db")


@functools.cache
def recorded(threads, **options):
    program = tasks("itt", threads, **options)
    return repeated(lambda: use(*recorder(recording_of("burst")), *program))


def traced(threads):
    namespaces = ["unshare", "--map-root-user", "--mount", "--net", "--ipc", "--pid", "--fork"]
    script = Path(__file__).parents[1] / "with_lttng.sh"
    if not tasks("lttng")[0].exists() or build.run(*namespaces, "true", status=None).returncode:
        raise Absent

    def run():
        with tempfile.TemporaryDirectory() as home:
            return use(*namespaces, script, *tasks("lttng", threads), env={"LTTNG_HOME": home})

    return repeated(run)


@functools.cache
def drained(count):
    return use(*recorder(recording_of(count)), *tasks("itt", count=count))


def lost(count):
    drained(count)
    return count - Recording(recording_of(count)).column("SELECT count(*) FROM spans")[0]


@functools.cache
def exported(format):
    if format == "trace":
        drained(BURST)
        path, table = recording_of(BURST), "spans"
    else:
        path, table = recording_of("frames"), "frames"
        with Loop("empty-frame", under=recorder(path), quiet=True) as loop:
            loop.run(500_000)

    usage = use(build.GLPERFMON, "export", path, "--format", format, "-o", os.devnull)
    [count] = Recording(path).column(f"SELECT count(*) FROM {table}")
    return count / usage.seconds, usage.peak_bytes


def rows():
    for threads in 1, 2:
        yield row(f"A recorded ITT task, {threads} thread(s), against two clock reads",
                  lambda: median_pair([(run.median, run.floor) for run in recorded(threads)]),
                  Times(1.3))
        yield row("  the mean of a burst that starts with the process",
                  lambda: median_pair([run[1:] for run in recorded(threads, settle_ms=0)]),
                  Times(1.3))
        yield row("  against LTTng-UST",
                  lambda: median_pair([(ours.median, peer.median) for ours, peer in
                                       zip(recorded(threads), traced(threads))]), Times(0.25))
    yield row("A task under `run`, with nothing measuring",
              lambda: sorted(repeated(lambda: use(*build.RUN, *tasks("itt"))))[RUNS // 2].median,
              None)

    yield row("Tasks lost from a burst of two million", lambda: lost(BURST), AtMost(0), COUNT)
    yield row("Draining: spans a second", lambda: BURST / drained(BURST).seconds, AtLeast(1e6),
              COUNT)
    yield row("  the command's memory: ten million, and two",
              lambda: (drained(5 * BURST).peak_bytes, drained(BURST).peak_bytes),
              AtMost(64 << 20), BYTES)
    for name, words in (("report", lambda path: ("report", path)),
                        ("report --html", lambda path: ("report", path, "--html", os.devnull)),
                        ("diff", lambda path: ("diff", path, path))):
        yield row(f"{name}: ten million spans, and two",
                  lambda: tuple(1e9 * use(build.GLPERFMON, *words(recording_of(count))).seconds
                                for count in (5 * BURST, BURST)), AtMost(2e9))
    for format, what, goal in ("trace", "spans", AtLeast(1e6)), ("csv", "frames", None):
        yield row(f"Export as {format}: {what} a second", lambda: exported(format)[0], goal, COUNT)
        yield row("  its memory", lambda: exported(format)[1], AtMost(64 << 20), BYTES)
