# SPDX-License-Identifier: MIT
"""Records the program with planted hitches, and knows the line of each."""

import functools
import json
import os
import re
from collections import namedtuple
from pathlib import Path

import pytest

from support import build
from support.recording import Recording, recorder

SOURCES = Path(__file__).parent
FOLDER = build.BUILD / "tests/stacks"
PROGRAM = FOLDER / "hitches"
WITHOUT_PERF = (FOLDER / "refuse-perf",)

# name: the function that has the hitch, and its cause
Hitch = namedtuple("Hitch", "function cause")
RUNNING = {
    "work": Hitch("plan_paths", "program"),
    "inlined": Hitch("mix_sounds", "program"),
    "vdso": Hitch("watch_clock", "program"),
    "c++": Hitch("game::World<unsigned int>::rebuild", "program"),
    "faults": Hitch("grow_pool", "page-faults"),
    "first": Hitch("first_worker", "program"),
    "other": Hitch("other_worker", "program"),
}
SLEEPING = {
    "timer": Hitch("doze", "off-cpu"),
    "alloca": Hitch("doze_deeply", "off-cpu"),
    "reading": Hitch("load_save", "off-cpu"),
    "lock": Hitch("join_loader", "off-cpu"),
    "swap": Hitch("present", "swap"),
}
IN_GL = {
    "shader": Hitch("draw_water", "shader"),
    "recompile": Hitch("draw_glow", "shader"),
    "texture": Hitch("stream_terrain", "upload"),
    "buffer": Hitch("stream_mesh", "upload"),
    "readback": Hitch("take_screenshot", "readback"),
    "gpu-wait": Hitch("bake_lights", "gpu-wait"),
}
HITCHES = {**RUNNING, **SLEEPING, **IN_GL, "brief": Hitch("glance", "program"),
           "crowd": Hitch("draw_crowd", "program"), "events": Hitch("await_input", "off-cpu"),
           "freeze": Hitch("freeze", "program"), "deadlock": Hitch("deadlock", "off-cpu")}
PLUGINS = ("first", "other")


@functools.cache
def marked_line(mark):
    """The file's name and the line that have the comment."""
    for path in SOURCES.glob("*.c*"):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if mark in line:
                return path.name, number
            if mark.replace(":", " below:") in line:
                return path.name, number + 1
    raise LookupError(mark)


def line_of(name):
    return marked_line(f"/* hitch: {'plugin' if name in PLUGINS else name} */")


def where(location):
    return Path(location["file"] or "").name, location["line"]


def holds(stutter, frame):
    return stutter["frame"] <= frame <= stutter["last_frame"] and not stutter["judder"]


def is_named(name, stutter):
    place = stutter["place"]
    return bool(place) and (place["function"], where(place)) == (HITCHES[name].function,
                                                                 line_of(name))


def is_misnamed(name, stutter):
    """Whether the stack leads somewhere else than through the hitch's function."""
    functions = [location["function"] for location in stutter["stack"]]
    return bool(functions) and HITCHES[name].function not in functions


def as_ordinary_user():
    """Root without its capabilities, unless only they get it perf events."""
    paranoia = int(Path("/proc/sys/kernel/perf_event_paranoid").read_text())
    drops = os.geteuid() == 0 and paranoia <= 2
    return ("setpriv", "--bounding-set=-all", "--inh-caps=-all") if drops else ()


def skip_without_perf(stderr):
    if "refuses perf events" in stderr:
        pytest.skip("missing hardware: this machine's kernel refuses perf events")


def report(path, *options):
    return json.loads(build.glperfmon("report", path, "--json", *options).stdout)


class Run(Recording):
    """`stutters` has a pair of a name and a stutter for each hitch that the report found."""

    def __init__(self, folder, names, program=PROGRAM, spacing=12, under=(), wrapper=(), options=(),
                 privileged=False, **run_options):
        words = [FOLDER / f"lib{name}.so" if name in PLUGINS else name for name in names]
        user = () if privileged else as_ordinary_user()
        self.result = build.run(*user, *under, *recorder(folder / "run.db", *options),
                                *wrapper, program, spacing, *words, cwd=folder, **run_options)
        super().__init__(folder / "run.db", self.result.stderr)
        self.report = report(self.path)

        frames = map(int, re.findall(r"^\d+$", self.result.stdout, re.M))
        self.stutters = [(name, stutter) for name, frame in zip(names, frames)
                         for stutter in self.report["stutters"]
                         if holds(stutter, frame)]

    def named(self, name):
        """The worst stutter that has the hitch's line. A busy machine can spoil the others."""
        found = [stutter for planted, stutter in self.stutters if planted == name]
        right = [stutter for stutter in found if is_named(name, stutter)]
        assert right, (name, [(s["cause"], s["evidence"], s["place"]) for s in found])
        return max(right, key=lambda stutter: stutter["cause"] == HITCHES[name].cause)

    def text(self, *options):
        return build.glperfmon("report", self.path, *options).stdout

    def needing_perf(self):
        skip_without_perf(self.stderr)
        return self
