# SPDX-License-Identifier: MIT
"""Monitors belong to their context, follow it between threads, and die with it."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import contexts, memory
from support.client import in_client
from support.contexts import INT, PLATFORMS, P, current_context, egl
from support.gl import gl
from support.perfmon import Monitor
from support.work import on_new_thread, spin

both_platforms = pytest.mark.parametrize("platform", ["egl", "glx"])


def clear(times):
    for _ in range(times):
        gl.Clear(0)


@both_platforms
@in_client
def test_contexts_that_share_objects_do_not_share_monitors(platform):
    first = current_context("compat", platform)
    outer = Monitor("clears").begin()
    clear(1)

    current_context("compat", platform, share=first)
    outer.end()
    assert gl.GetError() == gl.INVALID_VALUE
    with Monitor("clears") as inner:
        clear(10)
    assert inner.result() == {"clears": 10}

    first.make_current()
    clear(2)
    assert outer.end().result() == {"clears": 3}


@both_platforms
@in_client
def test_an_active_monitor_follows_its_context_to_another_thread(platform):
    spin(0.2)
    context = current_context("compat", platform)
    monitor = Monitor("clears", "thread-time", "wall-time", "samples-passed").begin()
    clear(1)
    spin(0.02)
    context.release()

    def finish():
        spin(0.1)
        context.make_current()
        clear(2)
        spin(0.03)
        return monitor.end().result()

    result = on_new_thread(finish)
    assert result["clears"] == 3
    assert 50e6 <= result["thread-time"] < 100e6 < result["wall-time"]


@both_platforms
@in_client
def test_threads_count_at_once_each_in_its_own_context(platform):
    def count(context, clears):
        context.make_current()
        monitor = Monitor("clears")
        results = set()
        for _ in range(200):
            with monitor:
                clear(clears)
            results.add(monitor.result()["clears"])
            context.release()
            context.make_current()
        context.release()
        return results

    with ThreadPoolExecutor(4) as pool:
        made = [PLATFORMS[platform]("core") for _ in range(4)]
        assert list(pool.map(count, made, range(4))) == [{0}, {1}, {2}, {3}]


@both_platforms
@in_client
def test_a_destroyed_context_works_until_it_is_released(platform):
    context = current_context("compat", platform)
    monitor = Monitor("clears").begin()
    if platform == "egl":
        egl("DestroyContext", INT, P, P)(context.display, context.handle)
    else:
        contexts.glx("DestroyContext", None, P, P)(context.display, context.handle)

    clear(2)
    assert monitor.end().result() == {"clears": 2}


@in_client
def test_a_make_current_that_fails_leaves_the_context_counting():
    elsewhere = on_new_thread(current_context)
    current_context()
    monitor = Monitor("clears").begin()

    assert not elsewhere.try_make_current()
    clear(2)
    assert monitor.end().result() == {"clears": 2}


@pytest.mark.parametrize("platform, ending", [
    ("egl", "destroy"), ("glx", "destroy"), ("egl", "terminate"), ("egl", "release_thread"),
    ("glx", "close_display"),
])
@in_client
def test_monitors_die_with_their_context(platform, ending):
    def live_and_die():
        context = current_context("compat", platform)
        gl.BeginPerfMonitorAMD(1)
        assert gl.GetError() == gl.INVALID_VALUE
        gl.GenPerfMonitorsAMD(len(names), names)
        Monitor("resident-memory", "samples-passed").begin().end().begin()

        if ending == "release_thread":
            context.destroy()
            egl("ReleaseThread", INT)()
        elif ending == "close_display":
            contexts.x11("CloseDisplay", INT, P)(context.display)
            contexts.x_display.cache_clear()
        elif ending == "terminate":
            egl("Terminate", INT, P)(context.display)
            context.release()
        else:
            context.release()
            context.destroy()

    names = (INT * 100_000)()
    live_and_die()
    heap, descriptors = memory.heap_in_use(), os.listdir("/proc/self/fd")
    for _ in range(5):
        live_and_die()

    # One context's monitors take 4 MB.
    assert memory.heap_in_use() - heap < 3_000_000
    assert os.listdir("/proc/self/fd") == descriptors


@both_platforms
@in_client
def test_calls_without_a_context_do_nothing(platform):
    context = current_context("compat", platform)
    monitor = Monitor("clears").begin()
    context.release()

    monitor.end()
    assert gl.gen(gl.GenPerfMonitorsAMD) == 0

    context.make_current()
    assert monitor.end().result() == {"clears": 0}
    assert gl.GetError() == gl.NO_ERROR
