# SPDX-License-Identifier: MIT
"""The cpu group against what the kernel tells the program itself, and pmu on a fake perf_event."""

import ctypes as c
import mmap
import os
import resource
import tempfile
import time

import pytest

from support import build, perfmon
from support.client import call, in_client
from support.contexts import current_context
from support.perfmon import Monitor, measure
from support.work import on_new_thread, spin

pytestmark = pytest.mark.timed

PMU = ("cpu-cycles", "cpu-instructions", "cache-misses", "branch-misses")
FAKE_PERF = {"preload": [build.BUILD / "tests/fakes/libfake-perf.so"]}


def kernel_totals():
    usage = resource.getrusage(resource.RUSAGE_THREAD)
    return {
        "wall-time": time.monotonic_ns(), "thread-time": time.thread_time_ns(),
        "process-time": time.process_time_ns(), "minor-faults": usage.ru_minflt,
        "major-faults": usage.ru_majflt, "voluntary-switches": usage.ru_nvcsw,
        "involuntary-switches": usage.ru_nivcsw,
    }


def touch(pages):
    memory = mmap.mmap(-1, pages * mmap.PAGESIZE)
    memory.madvise(mmap.MADV_NOHUGEPAGE)
    memory[::mmap.PAGESIZE] = b"x" * pages
    return memory


@in_client
def test_each_lies_between_the_programs_own_readings_inside_and_outside():
    current_context()
    monitor = Monitor(*kernel_totals(), "off-cpu-time")

    before = kernel_totals()
    with monitor:
        first = kernel_totals()
        spin(0.01)
        touch(500)
        time.sleep(0.02)
        on_new_thread(lambda: spin(0.03))
        last = kernel_totals()
    after = kernel_totals()

    result = monitor.result()
    for name in before:
        assert last[name] - first[name] <= result[name] <= after[name] - before[name]
    assert result["off-cpu-time"] == result["wall-time"] - result["thread-time"] >= 20e6
    assert result["process-time"] >= result["thread-time"] + 30e6
    assert result["minor-faults"] >= 500 and result["voluntary-switches"] >= 1


def resident():
    return measure(lambda: None, "resident-memory")["resident-memory"]


@in_client
def test_resident_memory_is_read_at_end():
    current_context()
    before = resident()
    with Monitor("resident-memory") as monitor:
        kept = touch(8192)

    assert monitor.result()["resident-memory"] - before == pytest.approx(len(kept), abs=8 << 20)


def descriptors():
    return {int(fd) for fd in os.listdir("/proc/self/fd") if os.path.exists(f"/proc/self/fd/{fd}")}


@in_client(**FAKE_PERF)
def test_descriptors_that_the_program_takes_over_are_left_alone():
    context = current_context()
    before = descriptors()
    monitor = Monitor("resident-memory", "cpu-cycles").begin().end()
    ours = descriptors() - before
    assert ours and not any(os.get_inheritable(fd) for fd in ours)

    with tempfile.TemporaryFile() as file:
        os.pwrite(file.fileno(), b"1 2 3" * 100, 0)
        for fd in ours:
            os.dup2(file.fileno(), fd)
        result = monitor.begin().end().result()
        context.release()
        context.destroy()

        assert list(result) == ["resident-memory"] and result["resident-memory"] > 1 << 20
        assert [os.lseek(fd, 0, os.SEEK_CUR) for fd in ours] == [0] * len(ours)


def pass_time(enabled, running):
    """The fake counts (1 + the event's number) for each nanosecond of this thread's running."""
    c.CDLL(None).fake_perf_advance(enabled, running)


@in_client(**FAKE_PERF)
def test_pmu_counts_are_scaled_when_multiplexed_and_never_made_up():
    current_context()

    assert measure(lambda: pass_time(100, 0), *PMU) == {}
    assert measure(lambda: pass_time(100, 100), *PMU, "cpu-ipc") == {
        "cpu-cycles": 100, "cpu-instructions": 200, "cache-misses": 400, "branch-misses": 600,
        "cpu-ipc": 2.0}
    assert measure(lambda: pass_time(1000, 250), "cpu-instructions") == {"cpu-instructions": 2000}


@in_client(**FAKE_PERF)
def test_pmu_follows_the_context_to_another_thread():
    context = current_context()
    monitor = Monitor("cpu-cycles").begin()
    pass_time(5, 5)
    context.release()
    pass_time(1000, 1000)

    def finish():
        context.make_current()
        pass_time(7, 7)
        return monitor.end().result()

    assert on_new_thread(finish) == {"cpu-cycles": 12}


@in_client(env={"FAKE_PERF_SMALL_EVENTS": "0x23"}, **FAKE_PERF)
def test_a_hybrid_cpu_counts_on_both_kinds_of_core():
    def run_on_cores(*kinds):
        """A small core counts twice as much in the same time."""
        for is_small, enabled, running in kinds:
            c.CDLL(None).fake_perf_move(is_small)
            pass_time(enabled, running)

    current_context()
    assert perfmon.names_in("pmu") == ["cpu-cycles", "cpu-instructions", "branch-misses"]
    for kinds, cycles in [([(True, 100, 100)], 200), ([(False, 100, 100), (True, 30, 30)], 160),
                          ([(False, 100, 50), (True, 100, 50)], 300)]:
        assert measure(lambda: run_on_cores(*kinds), "cpu-cycles") == {"cpu-cycles": cycles}


@in_client(env={"FAKE_PERF_EVENTS": "0x3"}, **FAKE_PERF)
def test_events_that_the_cpu_lacks_are_not_listed():
    current_context()
    listed = perfmon.counters()
    assert [name in listed for name in (*PMU, "cpu-ipc", "cache-mpki")] == [1, 1, 0, 0, 1, 0]


@in_client(env={"FAKE_PERF_EVENTS": "0"}, **FAKE_PERF)
def test_without_events_there_is_no_pmu_group():
    current_context()
    assert list(perfmon.groups())[:2] == ["cpu", "api"]


def count_real_instructions():
    current_context()
    if "cpu-instructions" in perfmon.counters():
        return measure(lambda: sum(range(1_000_000)), "cpu-instructions")["cpu-instructions"]


def test_pmu_on_real_hardware():
    instructions = call(count_real_instructions)
    if instructions is None:
        pytest.skip("missing hardware: perf_event offers no CPU counters")
    assert 1e7 < instructions < 1e10
