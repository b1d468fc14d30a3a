# SPDX-License-Identifier: MIT
"""The driver's own groups, on real radeonsi over the fake kernel."""

import ctypes as c

from support import build, perfmon, scene
from support.client import call, in_client
from support.contexts import current_context
from support.gl import gl
from support.memory import heap_in_use
from support.perfmon import Monitor, measure
from support.recording import recorder

NAVI21 = build.on_fake_amdgpu("navi21")


def name_of(group, index):
    """SQ_004 in Mesa 22 is SQ_0004 in Mesa 25."""
    name = c.create_string_buffer(64)
    gl.GetPerfMonitorCounterStringAMD(perfmon.groups()[group][0], index, len(name), None, name)
    return name.value.decode()


def describe():
    current_context("core")
    groups = list(perfmon.groups().items())
    counters = [(name, tuple(counter)) for name, counter in perfmon.counters().items()]
    gpin = perfmon.names_in("GPIN")

    with Monitor(*gpin) as monitor:
        pass
    gl.Finish()
    return groups, counters, monitor.result()


def test_its_groups_keep_their_ids_and_ours_follow():
    plain_groups, plain_counters, plain_values = call(describe, under=(), **NAVI21)
    groups, counters, values = call(describe, **NAVI21)

    assert len(plain_counters) > 15000 and any(plain_values.values())
    assert groups[len(plain_groups)][0] == "cpu"
    assert groups[:len(plain_groups)] == plain_groups
    assert counters[:len(plain_counters)] == plain_counters
    assert values == plain_values


@in_client(**build.on_fake_amdgpu("navi21", "sensor.gpu_load = 42"))
def test_one_monitor_mixes_the_drivers_counters_with_ours():
    current_context("core")
    scene.prepare()
    shader_counter = name_of("SQ", 4)

    result = measure(scene.draw, shader_counter, "gpu-load", "draw-calls", "GPIN_000")

    # The fake GPU runs nothing, so its shader cores count nothing.
    assert result == {"draw-calls": 1, "gpu-load": 42.0, shader_counter: 0, "GPIN_000": 0}


@in_client(**NAVI21)
def test_a_second_begin_on_them_fails_and_changes_nothing():
    current_context("core")
    catalog = perfmon.counters()
    first = Monitor(name_of("SQ", 4), catalog=catalog)
    second = Monitor("GPIN_001", "clears", catalog=catalog)
    ours = Monitor("clears", catalog=catalog)
    with second:
        gl.Clear(gl.COLOR_BUFFER_BIT)

    with first, ours:
        second.begin()
        assert gl.GetError() == gl.INVALID_OPERATION
        gl.Clear(gl.COLOR_BUFFER_BIT)
        ours.select("GPIN_001")
        assert gl.GetError() == gl.INVALID_OPERATION
        first.select(name_of("SQ", 5))

    assert gl.GetError() == gl.NO_ERROR
    assert second.result()["clears"] == 1
    assert ours.result() == {"clears": 1}
    assert list(first.result()) == [name_of("SQ", 4), name_of("SQ", 5)]


@in_client(**NAVI21)
def test_counters_that_the_driver_cannot_combine_raise_one_error_after_the_programs():
    current_context("core")
    messages = gl.collect_debug_messages()
    geometry, pixel = name_of("SQ_GS", 4), name_of("SQ_PS", 4)
    monitor = Monitor(geometry, pixel, "draw-calls")

    monitor.begin()
    assert gl.GetError() == gl.INVALID_OPERATION
    assert [text for _, kind, text in messages if kind == gl.DEBUG_TYPE_ERROR] == [
        "GL_INVALID_OPERATION in glBeginPerfMonitorAMD(these counters cannot start now)"]

    gl.Enable(gl.LIGHTING)
    monitor.begin()
    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_ENUM, gl.NO_ERROR]

    monitor.select(geometry, enable=False)
    assert list(monitor.begin().end().result()) == ["draw-calls", pixel]


@in_client(**NAVI21)
def test_the_group_maximum_holds():
    current_context("core")
    _, _, most = perfmon.groups()["CB0"]
    monitor = Monitor(*(name_of("CB0", index) for index in range(most)))
    assert len(monitor.begin().end().result()) == most

    monitor.select(name_of("CB0", most))
    monitor.begin()
    assert gl.GetError() == gl.INVALID_OPERATION


def heap_rise_of_first_question():
    current_context("core")
    name = c.create_string_buffer(64)
    before = heap_in_use()

    gl.GetPerfMonitorGroupStringAMD(0, len(name), None, name)
    return name.value.decode(), heap_in_use() - before


def test_recording_does_not_enumerate_them_or_change_their_ids(tmp_path):
    name, rise = call(heap_rise_of_first_question, under=recorder(tmp_path / "a.db"), **NAVI21)

    assert name == call(heap_rise_of_first_question, under=(), **NAVI21)[0]
    assert rise > 500_000


@in_client(env={"MESA_EXTENSION_OVERRIDE": "+GL_AMD_performance_monitor"})
def test_a_driver_that_only_claims_the_extension_is_not_asked():
    current_context("core")
    assert list(perfmon.groups())[-1] == "derived"
