# SPDX-License-Identifier: MIT
"""Begin, End, AVAILABLE, SIZE and RESULT, for each kind of counter."""

import time

from ..loop import Loop, allocations, plain, system_calls, times
from ..peers import BARE_RADEONSI, GPIN
from ..table import COUNT, AtMost, Times, row

API = ["draw-calls", "clears", "program-binds", "texture-binds"]

# The GL query behind each pipeline counter.
TARGETS = {
    "gpu-time": 0x8E28, "samples-passed": 0x8914, "primitives-generated": 0x8C87,
    "ia-vertices": 0x82EE, "ia-primitives": 0x82EF, "vs-invocations": 0x82F0,
    "hs-invocations": 0x82F1, "ds-invocations": 0x82F2, "gs-invocations": 0x887F,
    "gs-primitives": 0x82F3, "ps-invocations": 0x82F4, "cs-invocations": 0x82F5,
    "clipper-invocations": 0x82F6, "clipper-primitives-generated": 0x82F7,
}


def against_mesa(ours, mesas):
    return lambda: times(Loop("cycle", *ours, **BARE_RADEONSI),
                         plain("cycle", *mesas, **BARE_RADEONSI))


def against_floor(counters, *floor):
    return lambda: times(Loop("cycle", *counters), plain(*floor))


def on_radeonsi(counter, *floor):
    return lambda: times(Loop("cycle", counter, **BARE_RADEONSI), plain(*floor, **BARE_RADEONSI))


def against_queries(*counters):
    return against_floor(counters, "queries", *(TARGETS[name] for name in counters))


def rows():
    yield row("api: allocations", lambda: allocations("cycle", "api"), AtMost(0), COUNT)
    yield row("api: system calls", lambda: system_calls("cycle", "api"), AtMost(0), COUNT)
    yield row("api: one counter; Mesa's frontend", against_mesa(API[:1], GPIN[:1]), Times(0.25))
    yield row("api: four counters; Mesa's frontend", against_mesa(API, GPIN), Times(0.25))

    for name, clock in [("wall-time", time.CLOCK_MONOTONIC),
                        ("thread-time", time.CLOCK_THREAD_CPUTIME_ID)]:
        yield row(f"cpu: {name}; two clock reads", against_floor([name], "read-clock-twice", clock),
                  None)
    yield row("cpu: all; its system calls", against_floor(["cpu"], "read-cpu-group"), None)

    yield row("pipeline: one counter; its query by hand", against_queries("ia-vertices"), None)
    yield row("pipeline: all; their queries by hand", against_queries(*TARGETS), None)

    for name, ioctls in ("num-evictions", 2), ("amdgpu-memory", 11):
        yield row(f"{name}; its {ioctls} ioctls", on_radeonsi(name, "read-amdgpu-memory", ioctls),
                  None)
    for name in "engine-gfx-time", "drm":
        yield row(f"{name}; two reads of fdinfo", on_radeonsi(name, "read-fdinfo-twice"),
                  None)

    # These need no system call and no query.
    for name in "draws-per-program-bind", "itt-tasks", "cl-kernels":
        yield row(f"{name}; Mesa's frontend", against_mesa([name], GPIN[:1]), Times(0.5))

    yield row("driver: one counter; the driver alone", against_mesa(GPIN[:1], GPIN[:1]), None)
    yield row("driver: four counters; the driver alone", against_mesa(GPIN, GPIN), None)
