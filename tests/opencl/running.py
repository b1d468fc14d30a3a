# SPDX-License-Identifier: MIT
"""Runs OpenCL programs on PoCL, and reads their commands from a recording."""

import json
import re
from collections import namedtuple
from pathlib import Path

from support import build, client, recording

FOLDER = build.BUILD / "tests/opencl"
KERNEL_LOOP = FOLDER / "kernel-loop"
OUR_LAYER = build.BUILD / "libglperfmon-opencl.so"
QUIRKS = FOLDER / "libquirks.so"

POCL = {"OCL_ICD_VENDORS": "pocl.icd", "POCL_CACHE_DIR": FOLDER / "pocl-cache",
        "OPENCL_LAYERS": None}

Span = namedtuple("Span", "category name track start end value args")


def with_quirks(**quirks):
    """The environment for PoCL under the layer of quirks.c."""
    return POCL | {"OPENCL_LAYERS": QUIRKS} | {f"QUIRK_{key}": on for key, on in quirks.items()}


def call(function, *arguments, env=POCL, **options):
    return client.call(function, *arguments, env=env, **options)


def record(path, function, *arguments, env=POCL):
    """The function's result, and the recording."""
    result = call(function, *arguments, under=recording.recorder(path), env=env)
    return result, recording.Recording(path)


def commands(db):
    """The spans on queues, in order."""
    rows = db.rows("SELECT category, name, track, time, duration, value, args FROM named_spans"
                   " WHERE category IN ('kernel', 'cl-command') ORDER BY time")
    return [Span(category, name, track, time, time + duration, value, json.loads(args))
            for category, name, track, time, duration, value, args in rows]


def private_memory(pid):
    return 1024 * int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def enqueues(db):
    """The name, start and end of each call, in order."""
    return db.rows("SELECT name, time, time + duration FROM named_spans"
                   " WHERE category = 'cl-enqueue' ORDER BY time")
