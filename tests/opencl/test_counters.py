# SPDX-License-Identifier: MIT
"""The opencl group, through the extension and frame by frame."""

import random
import threading
import time

import pytest

from opencl import running
from opencl.cl import Device, cl, stamps, words
from opencl.running import with_quirks
from support.client import in_client
from support.contexts import current_context
from support.gl import gl
from support.perfmon import Monitor

NAMES = ("cl-commands", "cl-kernels", "cl-invalid-events", "cl-queued-time", "cl-submit-time",
         "cl-run-time", "cl-transfer-bytes")
NOTHING = dict.fromkeys(NAMES, 0)


def set_up():
    current_context()
    device = Device()
    return device, device.queue()


def totals(events):
    """Of kernels."""
    times = [stamps(event) for event in events]
    return dict(zip(NAMES, (
        len(events), len(events), 0,
        *(sum(one[end] - one[start] for one in times)
          for start, end in (("queued", "submit"), ("submit", "start"), ("start", "end"))),
        0)))


@in_client(env=running.POCL)
def test_overlapping_monitors_against_a_model():
    device, _ = set_up()
    queues = [device.queue(cl.QUEUE_PROFILING_ENABLE | bit) for bit in (0, 1)]
    dice = random.Random(1)
    monitors = [Monitor(*NAMES) for _ in range(4)]
    covered, active, gates = {}, set(), []

    for _ in range(1500):
        monitor, step = dice.choice(monitors), dice.random()
        if step < 0.6:
            gates += [device.user_event()] * (dice.random() < 0.1)
            event = device.run(dice.choice(queues), after=gates[-1:], keep_event=True)
            for watcher in active:
                covered[watcher].append(event)
        elif step < 0.85:
            if monitor in active:
                monitor.end()
            else:
                covered[monitor.begin()] = []
            active ^= {monitor}
        elif monitor in covered and monitor not in active:
            while gates:
                cl.SetUserEventStatus(gates.pop(), cl.COMPLETE)
            assert monitor.result() == totals(covered[monitor])
    for gate in gates:
        cl.SetUserEventStatus(gate, cl.COMPLETE)
    assert [cl.Finish(queue) for queue in queues] == [cl.SUCCESS] * 2


@in_client(env=running.POCL)
def test_transfers_untimed_commands_and_refused_calls():
    device, queue = set_up()
    with Monitor("cl-commands", "cl-kernels", "cl-invalid-events", "cl-transfer-bytes") as monitor:
        device.write(queue, 1000)
        device.write(queue, 24)
        cl.EnqueueBarrier(queue)
        assert cl.EnqueueMarkerWithWaitList(queue, 1, None, None) == cl.INVALID_EVENT_WAIT_LIST

    assert list(monitor.result().values()) == [3, 0, 0, 1024]


@in_client(env=running.POCL)
def test_a_monitor_that_begins_before_opencl_does():
    current_context()
    with Monitor("cl-kernels") as monitor:
        device = Device()
        device.run(device.queue())

    assert monitor.result() == {"cl-kernels": 1}


@in_client(env=running.POCL)
def test_commands_failed_by_a_user_event():
    device, queue = set_up()
    gate = device.user_event()
    with Monitor(*NAMES) as monitor:
        cl.EnqueueMarkerWithWaitList(queue, 1, words(gate), None)

    assert [monitor.available() for _ in range(5)] == [0] * 5
    cl.SetUserEventStatus(gate, -1)
    assert monitor.available()
    assert monitor.result() == NOTHING | {"cl-invalid-events": 1}


@in_client(env=with_quirks(STAMPS=1, SILENT=1))
def test_impossible_times_are_in_no_total():
    device, queue = set_up()
    with Monitor(*NAMES) as monitor:
        for _ in range(4):
            device.run(queue)
    assert monitor.result() == NOTHING | {"cl-invalid-events": 4}

    with monitor:
        device.run(queue)
    assert list(monitor.result().values())[:3] == [1, 1, 0]


@pytest.mark.parametrize("polls", [True, False])
@in_client(env=with_quirks(LAZY=1, SILENT=1))
def test_the_program_need_not_flush(polls):
    device, queue = set_up()
    with Monitor("cl-kernels") as monitor:
        device.run(queue)

    while polls and not monitor.available():
        time.sleep(0.001)
    assert monitor.result() == {"cl-kernels": 1}


@in_client(env=running.POCL)
def test_result_gives_up_on_a_user_event_but_not_on_a_long_kernel():
    device, queue = set_up()
    messages = gl.collect_debug_messages()
    gate = device.user_event()

    with Monitor("cl-kernels") as monitor:
        threading.Timer(1.5, device.start_long_kernel(queue)).start()
    assert monitor.result() == {"cl-kernels": 1} and not messages

    with Monitor("cl-commands") as blocked:
        device.run(queue, after=[gate])
    assert blocked.result() == {} and len(messages) == 1

    blocked.delete()
    cl.SetUserEventStatus(gate, cl.COMPLETE)
    assert cl.Finish(queue) == cl.SUCCESS


def late_frames():
    """Frame n enqueues n kernels, and none runs before the last of those frames has ended."""
    device = Device()
    context, queue, gate = current_context(), device.queue(), device.user_event()
    for frame in range(6):
        for _ in range(frame):
            device.run(queue, after=[gate])
        context.swap()
    cl.SetUserEventStatus(gate, cl.COMPLETE)
    cl.Finish(queue)
    context.swap()
    gl.Finish()


def test_frames_get_the_commands_that_they_enqueued(db):
    _, recording = running.record(db, late_frames)

    assert recording.frames("cl-kernels") == [0, 1, 2, 3, 4, 5, 0]
    assert sum(recording.frames("cl-run-time")) == sum(
        span.end - span.start for span in running.commands(recording))


def frames_beside_a_busy_thread():
    device = Device()
    context, queue = current_context(), device.queue()
    thread = threading.Thread(target=lambda: [device.run(queue) for _ in range(5000)])
    thread.start()
    while thread.is_alive():
        context.swap()
    cl.Finish(queue)
    context.swap()
    gl.Finish()


def test_frames_leave_no_gap(db):
    _, recording = running.record(db, frames_beside_a_busy_thread)

    assert sum(recording.frames("cl-kernels")) == 5000
