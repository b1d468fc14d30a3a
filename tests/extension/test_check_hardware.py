# SPDX-License-Identifier: MIT
"""`glperfmon check --hardware` on the software driver that is being tested."""

import json
import time

import pytest

from gpu.test_hardware import verdicts
from support import drivers
from support.build import glperfmon

pytestmark = pytest.mark.timed


def test_it_passes_without_a_display_and_leaves_no_counter_out():
    start = time.monotonic()
    report = glperfmon("check", "--hardware", env={"DISPLAY": None}).stdout
    seconds = time.monotonic() - start
    listed = json.loads(glperfmon("list", "--json").stdout)
    found = verdicts(report)

    assert report.splitlines()[1].startswith(drivers.RENDERER) and report.endswith("\n0 faults\n")
    assert set(found) == {counter["name"] for counter in listed if counter["available"]}
    for counter in ("ia-vertices", "samples-passed", "gpu-time", "cs-invocations", "draw-calls"):
        assert found[counter] == {"ok"}
    assert seconds < 30
