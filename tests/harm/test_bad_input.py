# SPDX-License-Identifier: MIT
"""Seeded fuzzing of what we parse ourselves. GLPERFMON_THOROUGH=1 tries twenty times as much."""

import ctypes as c
import mmap
import os
import random
import resource

import pytest
from hypothesis import given, settings, strategies

from recording.programs import ramp
from stacks import hitches
from support import build, perfmon, scene
from support.contexts import current_context
from support.gl import array, gl
from support.recording import record

SCALE = 20 if build.THOROUGH else 1
EDGES = [0, 1, 2, 7, 8, 0x7F, 0x80, 0xFF]


def scribble_while_drawing(seed):
    rng = random.Random(seed)
    context = ramp(1)
    with open(os.environ["GLPERFMON_SESSION"].split(":")[1], "r+b") as file:
        memory = mmap.mmap(file.fileno(), 0)

    for _ in range(300):
        with scene.debug_group(b"pass"):
            scene.draw()
        context.swap()
        written = memory.rfind(b"pass", 0, 1 << 20) + 200
        for _ in range(rng.choice([0, 1, 1, 8])):
            anywhere = seed % 3 == 0 and rng.random() < 0.3
            place = rng.randrange(written) if anywhere else max(written - rng.randrange(1200), 0)
            memory[place] = rng.choice([*EDGES, rng.randrange(256)])
    assert gl.GetError() == gl.NO_ERROR


@pytest.mark.parametrize("seed", range(12 * SCALE))
def test_a_program_that_scribbles_on_shared_memory(tmp_path, seed):
    recording = record(tmp_path / "test.db", scribble_while_drawing, seed)

    assert recording.column("PRAGMA integrity_check") == ["ok"]
    assert recording.export("csv").startswith("pid,") and recording.trace_events() is not None
    assert build.glperfmon("report", recording.path, status=None).returncode in (0, 2)


def call_at_random(seed, count):
    rng = random.Random(seed)
    context = current_context("compat")
    scene.prepare()
    room = array(c.c_uint, [0] * 4096)

    def number():
        return rng.choice([rng.randrange(4), rng.randrange(12), rng.randrange(1 << 32)])

    def size():
        return rng.choice([-1, -(1 << 31), 0, 1, 3, 4, rng.randrange(4096)])

    def out():
        return rng.choice([None, room, room, room])

    def ids():
        values = [number() for _ in range(rng.randrange(4))]
        return rng.choice([len(values)] * 5 + [-1]), array(c.c_uint, values)

    calls = [
        lambda: gl.GetPerfMonitorGroupsAMD(out(), size(), out()),
        lambda: gl.GetPerfMonitorCountersAMD(number(), out(), out(), size(), out()),
        lambda: gl.GetPerfMonitorGroupStringAMD(number(), size(), out(), out()),
        lambda: gl.GetPerfMonitorCounterStringAMD(number(), number(), size(), out(), out()),
        lambda: gl.GetPerfMonitorCounterInfoAMD(number(), number(), 0x8BC0 + number(), out()),
        lambda: gl.GenPerfMonitorsAMD(min(size(), 1), out()),
        lambda: gl.DeletePerfMonitorsAMD(*ids()),
        lambda: gl.SelectPerfMonitorCountersAMD(number(), number() % 256, number(), *ids()),
        lambda: gl.BeginPerfMonitorAMD(number()),
        lambda: gl.EndPerfMonitorAMD(number()),
        lambda: gl.GetPerfMonitorCounterDataAMD(number(), 0x8BC4 + number(), size(), out(), out()),
        lambda: rng.choice([scene.draw, context.swap])(),
    ]
    for call in rng.choices(calls, [1, 1, 1, 1, 1, 2, 2, 12, 6, 6, 6, 1], k=count):
        call()
        assert gl.GetError() in (gl.NO_ERROR, gl.INVALID_ENUM, gl.INVALID_VALUE,
                                 gl.INVALID_OPERATION)
    assert perfmon.measure(scene.draw, "draw-calls") == {"draw-calls": 1}


@pytest.mark.parametrize("options", [{}, build.on_fake_amdgpu()], ids=["llvmpipe", "radeonsi"])
def test_the_entry_points_with_random_arguments(tmp_path, options):
    record(tmp_path / "test.db", call_at_random, 1, 20_000 * SCALE, timeout=900, **options)


PIECES = strategies.sampled_from(
    ["cpu", "draw-calls", "*", "?", "[", "]", "\\", ",", " ", "-", ".", "_",
     "SQ", "\n", "é", "%s", "\x1b"])


@settings(max_examples=40 * SCALE)
@given(strategies.lists(PIECES, max_size=12).map("".join))
def test_any_selection_is_taken_or_refused_in_one_line(selection):
    result = build.glperfmon("stat", f"--counters={selection}", "echo", "started", status=None)

    assert (result.returncode, result.stdout) in ((0, "started\n"), (2, ""))
    assert result.stderr.count("\n") == 1 and "\x1b" not in result.stderr


def cap_time_and_memory():
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    if not build.is_sanitized():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))


@pytest.fixture(scope="module")
def with_stacks_and_probes(tmp_path_factory, x_display):
    return hitches.Run(tmp_path_factory.mktemp("good"), ["timer", "shader", "work"]).path


@pytest.mark.parametrize("seed", range(8 * SCALE))
def test_a_damaged_recording_is_read_or_refused_quickly(tmp_path, seed, with_stacks_and_probes):
    rng, db = random.Random(seed), tmp_path / "test.db"
    good = with_stacks_and_probes if seed % 2 else build.SOURCE / "tests/formats/1.db"
    readers = [*(("export", db, "-f", format) for format in ("csv", "trace", "folded")),
               ("report", db), ("report", db, "--frame", 12), ("report", db, "--draws"),
               ("report", db, "--from", "f5", "--to", "1s"),
               ("report", db, "--html", tmp_path / "page.html"), ("diff", good, db)]

    for _ in range(12):
        data = bytearray(good.read_bytes())
        used = [place for place, byte in enumerate(data) if byte]
        for place in rng.sample(used, rng.choice([1, 4, 30])):
            data[place] = rng.choice([*EDGES, rng.randrange(256)])
        db.write_bytes(data)

        for reader in readers:
            result = build.glperfmon(*reader, status=None, preexec_fn=cap_time_and_memory)
            assert result.returncode in (0, 2), (reader, result.stderr)
            assert result.returncode == 0 or result.stderr.startswith("glperfmon: ")
