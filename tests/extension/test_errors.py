# SPDX-License-Identifier: MIT
"""Our errors reach glGetError and KHR_debug as the driver's own do."""

import ctypes as c

import pytest

from support.client import call, in_client
from support.contexts import current_context
from support.gl import gl
from support.perfmon import Monitor

ES20 = {"MESA_GLES_VERSION_OVERRIDE": "2.0"}


def raise_each(monitor):
    """Yields after each of three wrong calls."""
    gl.BeginPerfMonitorAMD(777)
    yield gl.INVALID_VALUE, "GL_INVALID_VALUE in glBeginPerfMonitorAMD(there is no monitor 777)"
    monitor.end()
    yield (gl.INVALID_OPERATION,
           "GL_INVALID_OPERATION in glEndPerfMonitorAMD(monitor 1 is not active)")
    gl.GetPerfMonitorCounterDataAMD(monitor.name, 0x1234, 4, c.byref(c.c_uint()), None)
    yield gl.INVALID_ENUM, "GL_INVALID_ENUM in glGetPerfMonitorCounterDataAMD(pname is 0x1234)"


def check_order(api, platform):
    current_context(api, platform)
    messages = gl.collect_debug_messages()
    monitor = Monitor("clears")

    for error, text in raise_each(monitor):
        gl.DepthFunc(0)
        assert [gl.GetError(), gl.GetError()] == [error, gl.NO_ERROR]
        assert messages[0] == (gl.DEBUG_SOURCE_API, gl.DEBUG_TYPE_ERROR, text)
        assert len(messages) == 2 and "glDepth" in messages[1][2]
        messages.clear()

    gl.DepthFunc(0)
    gl.BeginPerfMonitorAMD(777)
    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_ENUM, gl.NO_ERROR]
    assert ["PerfMonitor" in text for _, _, text in messages] == [False, True]


@pytest.mark.parametrize("api, platform, env", [
    ("compat", "glx", {}), ("core", "egl", {}), ("es3", "egl", {}), ("es2", "egl", ES20),
    ("compat", "egl", {"MESA_GL_VERSION_OVERRIDE": "2.1"}),
    ("core", "glx", {"mesa_glthread": "true"}),
])
def test_errors_are_in_order_with_the_drivers_and_name_our_function(api, platform, env):
    call(check_order, api, platform, env=env)


def check_silence(api, platform, no_error):
    current_context(api, platform, no_error=no_error)
    messages = gl.collect_debug_messages()
    assert [gl.GetError() for _ in raise_each(Monitor("clears"))] == [gl.NO_ERROR] * 3
    assert messages == []


@pytest.mark.parametrize("api, platform, no_error, env", [
    ("core", "egl", True, {}), ("core", "glx", True, {}), ("es2", "egl", True, ES20),
    ("compat", "egl", False, {"MESA_NO_ERROR": "1"}),
])
def test_a_no_error_context_gets_none(api, platform, no_error, env):
    call(check_silence, api, platform, no_error, env=env)


@in_client
def test_a_display_list_does_not_record_an_error():
    current_context("compat")
    gl.NewList(1, gl.COMPILE)
    for error, _ in raise_each(Monitor("clears")):
        assert gl.GetError() == error
    gl.EndList()

    gl.CallList(1)
    assert gl.GetError() == gl.NO_ERROR


@in_client
def test_calls_between_glbegin_and_glend_fail_and_change_nothing():
    current_context("compat")
    monitor = Monitor("draw-calls").begin()

    gl.Begin(gl.POINTS)
    monitor.end()
    gl.End()
    assert gl.GetError() == gl.INVALID_OPERATION

    gl.Begin(0x7777)
    assert gl.GetError() == gl.INVALID_ENUM
    assert monitor.end().result() == {"draw-calls": 2}
    assert gl.GetError() == gl.NO_ERROR


@in_client
def test_null_pointers_are_never_followed():
    current_context()
    monitor = Monitor("clears").begin().end()

    gl.GenPerfMonitorsAMD(1, None)
    gl.DeletePerfMonitorsAMD(1, None)
    gl.GetPerfMonitorCounterInfoAMD(0, 0, gl.COUNTER_RANGE_AMD, None)
    gl.GetPerfMonitorCounterStringAMD(0, 0, 9, None, None)
    assert gl.GetError() == gl.NO_ERROR

    gl.SelectPerfMonitorCountersAMD(monitor.name, True, 0, 1, None)
    assert gl.GetError() == gl.INVALID_VALUE
    gl.GetPerfMonitorCounterDataAMD(monitor.name, gl.PERFMON_RESULT_AMD, 16, None, None)
    assert gl.GetError() == gl.INVALID_OPERATION
    assert monitor.result() == {"clears": 0}
