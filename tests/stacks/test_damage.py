# SPDX-License-Identifier: MIT
"""Seeded fuzzing of the stack reader. GLPERFMON_THOROUGH=1 tries twenty times as much."""

import random
import re

import pytest

from support import build

from .hitches import FOLDER, PROGRAM, Run

pytestmark = pytest.mark.timed

SCALE = 20 if build.THOROUGH else 1


@pytest.mark.parametrize("program", ["hitches", "hitches-fp"])
def test_a_stack_full_of_wrong_addresses(tmp_path, program):
    run = Run(tmp_path, ["smash"] * 5 * SCALE + ["timer"] * 3, FOLDER / program)

    assert run.named("timer") and run.text()
    assert any(location["function"] == "smash_stack"
               for _, stutter in run.stutters for location in stutter["stack"])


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
