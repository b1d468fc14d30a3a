# SPDX-License-Identifier: MIT
"""Groups, counters, names, types and ranges."""

import ctypes as c
import struct

import pytest

from support import build, perfmon
from support.client import call, in_client
from support.contexts import current_context
from support.gl import array, gl


@in_client
def test_a_name_fills_an_exact_buffer_and_is_cut_and_terminated_in_a_shorter_one():
    current_context()

    def ask(getter, *ids, room):
        buffer = c.create_string_buffer(b"#" * 12, 12)
        length = c.c_int(-1)
        getter(*ids, room, c.byref(length), buffer)
        return length.value, buffer.raw

    counter = gl.GetPerfMonitorCounterStringAMD
    assert ask(counter, 0, 0, room=12) == (9, b"wall-time\0##")
    assert ask(counter, 0, 0, room=10) == (9, b"wall-time\0##")
    assert ask(counter, 0, 0, room=9) == (9, b"wall-time###")
    assert ask(counter, 0, 0, room=8) == (7, b"wall-ti\0####")
    assert ask(counter, 0, 0, room=1) == (0, b"\0###########")
    assert ask(counter, 0, 0, room=0) == ask(counter, 0, 0, room=-1) == (9, b"#" * 12)
    assert ask(gl.GetPerfMonitorGroupStringAMD, 0, room=3) == (3, b"cpu#########")
    assert gl.GetError() == gl.NO_ERROR


@in_client
def test_ids_are_dense_and_no_more_are_written_than_fit():
    current_context()
    num_groups = len(perfmon.groups())

    for room in (-1, 0, 2, 20):
        groups, counters = array(c.c_int, [-1] * 20), array(c.c_int, [-1] * 20)
        gl.GetPerfMonitorGroupsAMD(None, room, groups)
        gl.GetPerfMonitorCountersAMD(0, None, None, room, counters)
        for ids, count in ((groups, num_groups), (counters, 10)):
            assert list(ids) == [i if i < min(room, count) else -1 for i in range(20)]


@in_client
def test_bad_ids_raise_an_error_and_write_nothing():
    current_context()
    no_group, out = len(perfmon.groups()), array(c.c_int, [-1] * 4)

    for function, arguments, error in [
        (gl.GetPerfMonitorCountersAMD, (no_group, out, out, 4, out), gl.INVALID_VALUE),
        (gl.GetPerfMonitorGroupStringAMD, (no_group, 16, out, out), gl.INVALID_VALUE),
        (gl.GetPerfMonitorCounterStringAMD, (0, 10, 16, out, out), gl.INVALID_VALUE),
        (gl.GetPerfMonitorCounterInfoAMD, (0xFFFFFFFF, 0, gl.COUNTER_TYPE_AMD, out),
         gl.INVALID_VALUE),
        (gl.GetPerfMonitorCounterInfoAMD, (0, 0, gl.PERCENTAGE_AMD, out), gl.INVALID_ENUM),
    ]:
        function(*arguments)
        assert (gl.GetError(), list(out)) == (error, [-1] * 4)


def measure_each_alone(api):
    current_context(api)
    catalog = perfmon.counters()
    assert all(0 < most <= count for _, count, most in perfmon.groups().values())
    assert len(catalog) == sum(count for _, count, _ in perfmon.groups().values())

    for name, counter in catalog.items():
        limits = c.create_string_buffer(b"#" * 20, 20)
        gl.GetPerfMonitorCounterInfoAMD(counter.group, counter.id, gl.COUNTER_RANGE_AMD, limits)
        low, high = struct.unpack_from(2 * counter.format, limits)
        assert set(limits.raw[struct.calcsize(2 * counter.format):]) == set(b"#")

        value = perfmon.Monitor(name, catalog=catalog).begin().end().result()[name]
        assert low <= value <= high and low < high
    assert gl.GetError() == gl.NO_ERROR
    return list(perfmon.groups())


@pytest.mark.parametrize("api", ["compat", "core", "es2"])
def test_every_listed_counter_begins_alone_and_lies_in_its_range(api):
    groups = call(measure_each_alone, api)
    assert [name for name in groups if name != "pmu"] == [
        "cpu", "api", "pipeline", "itt", "opencl", "derived"]


def test_so_does_every_counter_on_amdgpu():
    groups = call(measure_each_alone, "core", **build.on_fake_amdgpu(RADEON_DISABLE_PERFCOUNTERS=1))
    assert groups[0] == "GPIN"
    assert groups[-5:] == ["amdgpu-memory", "amdgpu-sensors", "amdgpu-busy", "drm", "derived"]


@in_client
def test_records_come_in_the_order_of_their_ids_whatever_the_order_of_selection():
    current_context()
    names = ["wall-time", "minor-faults", "frames", "clears", "gpu-time", "thread-load"]

    for order in (names, names[::-1]):
        assert list(perfmon.measure(lambda: None, *order)) == names
