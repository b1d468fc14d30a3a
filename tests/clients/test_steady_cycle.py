# SPDX-License-Identifier: MIT
"""Once a monitor has been through its cycle, api counters cost no allocation and no system call."""

import pytest

from bench.loop import allocations, system_calls

SELECTIONS = ["draw-calls", "api"]


@pytest.mark.parametrize("selection", SELECTIONS)
def test_no_allocation(selection):
    assert allocations("cycle", selection) == 0


@pytest.mark.parametrize("selection", SELECTIONS)
def test_no_system_call(selection):
    assert system_calls("cycle", selection) == 0


def test_allocations_and_system_calls_would_be_seen():
    assert allocations("hold", "draw-calls") > 0
    assert system_calls("cycle", "thread-time") == 2
