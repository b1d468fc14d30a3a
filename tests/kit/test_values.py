# SPDX-License-Identifier: MIT
"""A plug-in's counters, measured and derived, as a program reads them through the extension."""

import ctypes as c
import os
import struct

import pytest

from kit.plugins import FIXED, listing, loading, quirky
from support.client import call, in_client
from support.contexts import current_context
from support.gl import gl
from support.perfmon import Monitor, counters, groups, measure

with_fixed = in_client(env=loading(FIXED))

ANY_U64 = (0, 2**64 - 1)
ANY_FLOAT = (-3.4028234663852886e38, 3.4028234663852886e38)
TYPES = {
    "a-uint64": ("UNSIGNED_INT64_AMD", ANY_U64, 1 << 32),
    "a-uint": ("UNSIGNED_INT", (1, 9), 2),
    "a-float": ("FLOAT", (-4.5, 4.5), 3),
    "a-percentage": ("PERCENTAGE_AMD", (0, 100), 4),
    "a-bytes": ("UNSIGNED_INT64_AMD", (0, 1 << 40), 5 << 32),
    "a-microseconds": ("UNSIGNED_INT64_AMD", ANY_U64, 6 << 32),
    "a-hz": ("UNSIGNED_INT64_AMD", ANY_U64, 7 << 32),
    "a-dbm": ("FLOAT", ANY_FLOAT, 8),
    "a-temperature": ("FLOAT", ANY_FLOAT, 9),
    "a-volts": ("FLOAT", ANY_FLOAT, 10),
    "a-amps": ("FLOAT", ANY_FLOAT, 11),
    "a-watts": ("FLOAT", ANY_FLOAT, 12),
}


def clear_four_times():
    for _ in range(4):
        gl.Clear(gl.COLOR_BUFFER_BIT)


@with_fixed
def test_all_twelve_types():
    current_context()
    catalog = counters()
    for name, (gl_type, limits, _) in TYPES.items():
        ids, data = catalog[name][:2], c.create_string_buffer(16)
        gl.GetPerfMonitorCounterInfoAMD(*ids, gl.COUNTER_RANGE_AMD, data)

        assert struct.unpack_from(f"2{catalog[name].format}", data) == limits
        assert gl.get(gl.GetPerfMonitorCounterInfoAMD, *ids, gl.COUNTER_TYPE_AMD) == getattr(
            gl, gl_type)
    assert measure(clear_four_times, *TYPES) == {name: row[2] for name, row in TYPES.items()}


@pytest.mark.parametrize("names, expected", [
    (["per-clear"], {"per-clear": 3}),
    (["nested"], {"nested": 7}),
    (["nested", "per-clear", "clears"], {"clears": 4, "per-clear": 3, "nested": 7}),
    (["over-zero"], {"over-zero": 0}),
    (["negative", "of-unreadable", "left"], {"left": 20}),
    (["two-narrow", "left"], {"left": 20, "two-narrow": 50}),
])
@with_fixed
def test_a_result_has_the_formulas_and_hides_their_inputs(names, expected):
    current_context()
    assert measure(clear_four_times, *names) == expected


@with_fixed
def test_deselecting_an_input_leaves_it_to_the_formula():
    current_context()
    monitor = Monitor("per-clear", "clears")
    monitor.select("clears", enable=False)
    with monitor:
        clear_four_times()
    assert monitor.result() == {"per-clear": 3}


@with_fixed
def test_hidden_inputs_count_against_the_group_maximum():
    current_context()
    assert groups()["narrow"][1:] == (3, 2)
    for names in (["left", "middle", "right"], ["two-narrow", "right"]):
        monitor = Monitor(*names).begin()
        assert gl.GetError() == gl.INVALID_OPERATION

        monitor.select("right", enable=False)
        assert monitor.begin().end().result() and gl.GetError() == gl.NO_ERROR


def test_a_formula_is_listed_only_where_its_inputs_are():
    reasons = {name: entry["reason"] for name, entry in listing(FIXED)[0].items()}

    assert reasons["of-absent"] == "it needs absent"
    assert reasons["of-of-absent"] == "it needs of-absent"
    assert reasons["three-narrow"] == "its inputs cannot be counted together"
    assert not {"absent", "of-absent", "of-of-absent", "three-narrow"} & set(
        call(counter_names, env=loading(FIXED)))


def counter_names():
    current_context()
    return list(counters())


def grow():
    current_context()
    known = counters()
    with Monitor("left") as monitor:
        for count in (2, 3, 45):
            os.environ["NUM_COUNTERS"] = str(count)
            now = counters()

            assert known.items() < now.items()
            assert list(measure(clear_four_times, f"grows-{count - 1}")) == [f"grows-{count - 1}"]
            known = now
    assert monitor.result() == {"left": 20}
    assert list(groups())[-2:] == ["grows-group-0", "grows-group-1"]


def test_counters_that_appear_later_change_no_id(tmp_path):
    call(grow, env={**loading(quirky(tmp_path, "grows"), FIXED), "NUM_COUNTERS": 0})
