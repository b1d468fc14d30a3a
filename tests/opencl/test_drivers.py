# SPDX-License-Identifier: MIT
"""The habits of particular drivers and loaders."""

import ctypes as c

import pytest

from opencl import running
from opencl.cl import Device, cl, create, words
from support import build, client
from support.contexts import current_context
from support.perfmon import Monitor

RUSTICL = {"OCL_ICD_VENDORS": "rusticl.icd", "RUSTICL_ENABLE": "llvmpipe", "OPENCL_LAYERS": None}
TIMES = ("cl-queued-time", "cl-submit-time", "cl-run-time")
SOURCE = "kernel void nothing(global int *out) {}"


def measure_kernels():
    current_context()
    device = Device(source=SOURCE)
    queue = device.queue()
    with Monitor("cl-kernels", "cl-invalid-events", *TIMES) as monitor:
        for _ in range(3):
            device.run(queue)
    return monitor.result()


@pytest.mark.parametrize("late", ["queued", "submit"])
def test_a_command_with_a_good_start_and_end_is_kept(db, late):
    env = running.with_quirks(LATE=int(late == "submit"))
    result, recording = running.record(db, measure_kernels, env=env)
    spans = running.commands(recording)
    delays = [span.args["start"] - span.args["queued"] if late == "submit" else None
              for span in spans]

    assert [span.value for span in spans] == delays and len(spans) == 3
    assert all(span.args[late] > span.args["start"] for span in spans)
    assert all(call[1] <= span.start for call, span in zip(running.enqueues(recording), spans))
    assert result == {
        "cl-kernels": 3, "cl-invalid-events": 0, "cl-queued-time": sum(filter(None, delays)),
        "cl-submit-time": 0, "cl-run-time": sum(span.end - span.start for span in spans)}


def profiles_in_driver(queue):
    """Asks through the queue's own dispatch table, where the layers are not."""
    table = c.cast(queue, c.POINTER(c.POINTER(c.c_void_p)))[0]
    get_command_queue_info = c.CFUNCTYPE(
        c.c_int, c.c_void_p, c.c_uint, c.c_size_t, c.c_void_p, c.c_void_p)(table[12])
    bits = words(0)
    assert get_command_queue_info(queue, cl.QUEUE_PROPERTIES, 8, bits, None) == cl.SUCCESS
    return bool(bits[0] & cl.QUEUE_PROFILING_ENABLE)


def make_queues(is_monitored):
    if is_monitored:
        current_context()
        Monitor("cl-kernels").begin()
    device = Device(source=SOURCE)
    return [profiles_in_driver(queue) for queue in
            (device.queue(), create(cl.CreateCommandQueue, device.context, device.id, 0))]


@pytest.mark.parametrize("why", ["nobody", "recording", "monitor", "variable"])
def test_rusticl_profiles_only_if_somebody_wants_it(db, why):
    env = RUSTICL | {"GLPERFMON_OPENCL_PROFILING": 1 if why == "variable" else None}
    under = running.recording.recorder(db) if why == "recording" else build.RUN

    assert running.call(make_queues, why == "monitor", env=env, under=under) == [
        why != "nobody"] * 2


def test_without_profiling_commands_are_counted_and_their_times_unknown():
    assert running.call(measure_kernels, env=RUSTICL) == {"cl-kernels": 3, "cl-invalid-events": 0}
    assert "GLPERFMON_OPENCL_PROFILING=1" in build.run(
        *build.RUN, *client.command(measure_kernels), env=client.environment(RUSTICL)).stderr


def start_layer_both_ways():
    layer, tables = c.CDLL(running.OUR_LAYER), []
    below = (c.c_void_p * 500)()
    for start in (layer.clInitLayerWithProperties, layer.clInitLayer):
        count, table = c.c_uint(), c.c_void_p()
        assert start(len(below), below, c.byref(count), c.byref(table), None) == cl.SUCCESS
        tables.append((count.value, table.value))
    return tables


def test_the_entry_that_khronos_s_loader_calls_gives_the_same_hooks():
    new, old = running.call(start_layer_both_ways)

    assert new == old and all(new)
