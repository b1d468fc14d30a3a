# SPDX-License-Identifier: MIT
"""Seeded fuzzing of the stack reader. GLPERFMON_THOROUGH=1 tries twenty times as much."""

import ctypes
import json
import random
import re

import pytest

from support import build
from support.recording import recorder

from .hitches import FOLDER, PROGRAM, Run

pytestmark = pytest.mark.timed

SCALE = 20 if build.THOROUGH else 1


@pytest.mark.parametrize("program", ["hitches", "hitches-fp"])
def test_a_stack_full_of_wrong_addresses(tmp_path, program):
    run = Run(tmp_path, ["smash"] * 5 * SCALE + ["timer"] * 3, FOLDER / program)

    assert run.named("timer") and run.text()
    assert any(location["function"] == "smash_stack"
               for _, stutter in run.stutters for location in stutter["stack"])


@pytest.mark.parametrize("arguments, caller", [
    (["plugin", FOLDER / "libfirst.so"], "unload_caller"),
    (["plugin", FOLDER / "libfirst.so", FOLDER / "libother.so"], "unload_caller"),
    (["into-nothing"], "start_fiber"),
    (["into-code"], "start_fiber"),
], ids=["unloaded", "replaced", "fiber into nothing", "fiber into code"])
def test_a_slow_call_whose_callers_cannot_be_followed(tmp_path, arguments, caller):
    path = tmp_path / "run.db"
    build.run(*recorder(path), FOLDER / "odd-callers", *arguments)
    frame = json.loads(build.glperfmon("report", path, "--frame", 1, "--json").stdout)
    [stack] = [call["stack"] for call in frame["calls"] if call["call"] == "glTexImage2D"]

    functions = [location["function"] for location in stack]
    assert functions[:2] == ["upload_and_leave", caller] and "use_frame_pointer" not in functions


def test_calls_are_recognised_as_objdump_does(tmp_path):
    rng = random.Random(0)
    candidates = [bytes([first, second]) + rng.randbytes(5)
                  for first in (0xE8, 0xE9, 0xFF) for second in range(256) for _ in range(4)]
    (tmp_path / "code").write_bytes(b"".join(code.ljust(32, b"\x90") for code in candidates))
    listing = build.run("objdump", "-Dwb", "binary", "-m", "i386:x86-64", tmp_path / "code").stdout
    ends_in_call = ctypes.CDLL(FOLDER / "libcall-ends.so").ends_in_call
    ends_in_call.argtypes, ends_in_call.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_bool

    instructions = re.findall(r"^ *(?:\w*[02468ace])?0:\t([\w ]+)\t(\S+)", listing, re.M)
    assert len(instructions) == len(candidates)
    for digits, name in instructions:
        code = bytes.fromhex(digits)
        if name == "call" or len(code) <= 3:
            assert ends_in_call(code, len(code)) == (name == "call"), digits


@pytest.mark.parametrize("seed", range(4 * SCALE))
def test_a_program_with_damaged_symbols_and_debug_information(tmp_path, seed):
    """The program still runs, because none of that is loaded."""
    rng, data = random.Random(seed), bytearray(PROGRAM.read_bytes())
    segments = re.findall(r"LOAD +(\w+) \w+ \w+ (\w+)", build.run("readelf", "-lW", PROGRAM).stdout)
    unloaded = range(max(int(offset, 16) + int(size, 16) for offset, size in segments), len(data))
    for place in rng.sample(unloaded, rng.choice([3, 30, 1000])):
        data[place] = rng.choice([0, 1, 0x7F, 0x80, 0xFF, rng.randrange(256)])
    (program := tmp_path / "game").write_bytes(data)
    program.chmod(0o755)

    run = Run(tmp_path, ["timer", "work", "c++"], program, spacing=6)
    assert run.report["frames"] > 20 and "\x1b" not in run.text() + run.export("folded")
