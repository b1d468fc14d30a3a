# SPDX-License-Identifier: MIT
"""Drives the loop program, and measures its workloads in each way that a goal needs."""

import re
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import median

from support import build

from .spread import Paired, median_pair

FOLDER = build.BUILD / "tests/bench"
BATCH_NS = 2e6

Cost = namedtuple("Cost", "ns heap_bytes allocations ioctls cpu_ns")


class Absent(Exception):
    """A counter that the work needs is not listed."""


class Loop:
    """A command line of program/loop.c, which runs for the length of a `with` block."""

    def __init__(self, *arguments, under=build.RUN, env=None, preload=(), program="loop",
                 quiet=False):
        self.command = [str(word) for word in (*under, FOLDER / program, *arguments)]
        self.stderr = subprocess.DEVNULL if quiet else None
        self.environment = build.environment(env, preload)

    def __enter__(self):
        self.process = subprocess.Popen(self.command, env=self.environment, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=self.stderr)
        greeting = self._read()
        if greeting == ["absent"]:
            self.__exit__()
            raise Absent
        self.pid = int(greeting[1])
        return self

    def __exit__(self, *exception):
        self.process.communicate()
        if self.process.returncode:
            raise subprocess.CalledProcessError(self.process.returncode, self.command)

    def _read(self):
        return self.process.stdout.readline().split() or self.__exit__()

    def run(self, count, workload=""):
        """The cost of a whole batch."""
        print(count, workload, file=self.process.stdin, flush=True)
        return Cost(*map(int, self._read()))

    def timer(self, cost="ns"):
        """Warms up, and returns a function that times a short batch and gives ns a repeat."""
        count = 1
        while min(self.run(count).ns for _ in range(3)) < BATCH_NS:
            count *= 2
        return lambda: getattr(self.run(count), cost) / count


def plain(*arguments, **options):
    return Loop(*arguments, under=(), **options)


def medians(*measures, turns):
    """Has the functions take turns, so that a busy moment costs them alike."""
    samples = [[measure() for measure in measures] for _ in range(turns)]
    return Paired(map(median, zip(*samples)), samples)


def times(ours, peer, cost="ns"):
    """The time of a repeat in each of two loops, once warm."""
    def in_new_processes():
        with ours, peer:
            return medians(ours.timer(cost), peer.timer(cost), turns=11)

    # Where a process's code and data happen to land is worth a few percent for all its life.
    return median_pair([in_new_processes() for _ in range(9)])


def first_cost(loop, count):
    """The cost of the first batch of a new process."""
    with loop:
        return loop.run(count)


def _steady_cost(loop, count):
    with loop:
        loop.run(count)
        return loop.run(count)


def allocations(*arguments, count=1000):
    """A repeat's allocations, once warm."""
    loop = Loop(*arguments, preload=[FOLDER / "libcount-allocations.so"])
    return _steady_cost(loop, count).allocations / count


def system_calls(*arguments, count=1000):
    """A repeat's system calls, once warm."""
    with tempfile.NamedTemporaryFile("r") as log:
        _steady_cost(Loop(*arguments, under=(*build.RUN, "strace", "-o", log.name)), count)
        batch = re.findall(r'"batch begins".*?\n(.*?)write\(-1, "batch ends"', log.read(), re.S)[-1]
    return len(batch.splitlines()) / count


def instructions(*arguments, under=build.RUN, count=1000, **options):
    """A repeat's instructions, once warm: the difference between two sizes of batch."""
    with tempfile.TemporaryDirectory() as folder:
        callgrind = ("valgrind", "--quiet", "--tool=callgrind", "--instr-atstart=no",
                     f"--callgrind-out-file={folder}/batch")
        with Loop(*arguments, under=(*under, *callgrind), **options) as loop:
            for size in (count, count, 2 * count):
                loop.run(size)

        short, long = (int(re.search(r"^totals: (\d+)", Path(folder, name).read_text(), re.M)[1])
                       for name in ("batch.2", "batch.3"))
    return (long - short) / count
