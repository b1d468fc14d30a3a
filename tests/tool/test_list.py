# SPDX-License-Identifier: MIT
import json

import pytest

from support import build, perfmon
from support.build import glperfmon
from support.client import call
from support.contexts import current_context


def listed(*arguments, env=None):
    output = glperfmon("list", "--json", *arguments, env={"DISPLAY": None, **(env or {})}).stdout
    return {counter["name"]: counter for counter in json.loads(output)}


def names_in_extension():
    current_context()
    return list(perfmon.counters())


def test_without_a_display_it_lists_what_the_extension_has():
    available = [name for name, counter in listed().items() if counter["available"]]
    assert available == call(names_in_extension)


def test_each_counter_is_described():
    counters = listed()
    assert counters["resident-memory"] == {
        "name": "resident-memory", "group": "cpu", "backend": "software", "type": "bytes",
        "unit": "bytes", "result": "level", "description": "Memory of the process that is in RAM.",
        "max_active": 10, "available": True, "reason": None, "formula": None,
    }
    assert all(c["description"] and bool(c["reason"]) != c["available"] for c in counters.values())


@pytest.mark.parametrize("pattern, names", [
    (" Draw-Calls ", ["draw-calls"]),
    ("m??or-*", ["minor-faults", "major-faults"]),
    ("PMU", ["cpu-cycles", "cpu-instructions", "cache-misses", "branch-misses"]),
])
def test_a_pattern_is_a_name_a_glob_or_a_group(pattern, names):
    assert list(listed(pattern)) == names


def test_without_a_driver_it_gives_reasons():
    env = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
    counters = listed(env=env)

    assert counters["wall-time"]["available"]
    assert "needs a GL context" in counters["draw-calls"]["reason"]
    assert counters["vertices-per-draw"]["reason"] == "it needs ia-vertices"
    assert "listing without a GL context" in glperfmon("list", env=env).stderr


def test_the_text_has_unit_description_and_reason():
    lines = glperfmon("list", "--gles", "pipeline").stdout.splitlines()

    assert lines[0].startswith("pipeline: ")
    assert lines[1].split()[:3] == ["gpu-time", "ns", "Time"]
    assert lines[2].split(None, 1) == [
        "samples-passed", "unavailable: GLES only tells whether any sample passed"]


def test_a_derived_counter_shows_the_formula_that_this_gpu_uses():
    assert listed("cpus-used")["cpus-used"]["formula"] == "process-time / wall-time"
    for chip, formula in [("navi10", "GL2C#35 / GL2C#3)"), ("navi21", "GL2C#43 / GL2C#3)")]:
        lines = glperfmon("list", "l2-hit-rate", **build.on_fake_amdgpu(chip)).stdout.splitlines()
        assert lines[2].strip() == f"= 100 * (1 - {formula}"


def test_the_drivers_numbered_groups_take_a_line_each_unless_asked_for():
    def lines(*arguments):
        return glperfmon("list", *arguments, **build.on_fake_amdgpu()).stdout.splitlines()

    folded = [" ".join(line.split()) for line in lines()]
    _, *counters = (line.split()[0] for line in lines("gl2c"))

    assert len(folded) < 400 and len(lines("*")) > 15000
    assert f"GL2C {counters[0]} to {counters[-1]}, 4 at once" in folded and len(counters) > 200
