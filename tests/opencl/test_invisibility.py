# SPDX-License-Identifier: MIT
"""All that a program can see is as in a plain run."""

import ctypes as c
import functools
import random
import time

import pytest

from opencl import running
from opencl.cl import Device, ask, cl, status, words
from support import build
from support.recording import recorder


def settled(read, expected):
    """PoCL's worker drops its own references a moment after a command has ended."""
    deadline = time.monotonic() + 20
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.001)
    return read()


def look_at_queue(queue):
    return [ask(cl.GetCommandQueueInfo, queue, name, size=size)
            for name in (cl.QUEUE_PROPERTIES, cl.QUEUE_PROPERTIES_ARRAY, cl.QUEUE_SIZE, 1)
            for size in (0, 4, 8, 16, 24, 64)]


def look_at_event(event):
    """Times differ from run to run, so only their presence is kept."""
    names = range(cl.PROFILING_COMMAND_QUEUED - 1, cl.PROFILING_COMMAND_COMPLETE + 2)
    answers = [ask(cl.GetEventProfilingInfo, event, name, size=size)
               for name in names for size in (4, 8)]
    return ([(error, bool(value), size) for error, value, size in answers],
            cl.GetEventProfilingInfo(event, cl.PROFILING_COMMAND_END, 0, None, None),
            ask(cl.GetEventInfo, event, cl.EVENT_COMMAND_TYPE),
            ask(cl.GetEventInfo, event, cl.EVENT_REFERENCE_COUNT, size=2)[0])


def references(device, queue, event):
    return (ask(cl.GetContextInfo, device.context, cl.CONTEXT_REFERENCE_COUNT)[1],
            ask(cl.GetCommandQueueInfo, queue, cl.QUEUE_REFERENCE_COUNT)[1],
            ask(cl.GetEventInfo, event, cl.EVENT_REFERENCE_COUNT)[1])


def life_of_a_queue(device, dice):
    bits = dice.choice([0, 0, 1, 2, 3, 1 << 20])
    error = c.c_int(1)
    if dice.random() < 0.3:
        queue = cl.CreateCommandQueue(device.context, device.id, bits, c.byref(error))
    else:
        pair = (cl.QUEUE_PROPERTIES, bits)
        given = dice.choice([(), (0,), (*pair, 0), (*pair, 0), (*pair, 0), (*pair * 2, 0),
                             (7, 7, 0), (*pair * 40, 0), (cl.QUEUE_SIZE, 0, *pair, 0)])
        queue = cl.CreateCommandQueueWithProperties(device.context, device.id, words(*given),
                                                    c.byref(error))
    yield error.value
    if not queue:
        return
    yield look_at_queue(queue)

    gate = device.user_event()
    event = words(0)
    cl.EnqueueMarkerWithWaitList(queue, 1, words(gate), event)
    event = event[0]
    for _ in range(extra := dice.randrange(3)):
        cl.RetainEvent(event)
    yield references(device, queue, event)[1:], look_at_event(event), look_at_event(gate)

    yield cl.SetUserEventStatus(gate, dice.choice([cl.COMPLETE, cl.COMPLETE, -5]))
    yield cl.WaitForEvents(1, words(event)), status(event), look_at_event(event)
    yield settled(lambda: references(device, queue, event)[1:], (2, 1 + extra))

    yield cl.ReleaseCommandQueue(queue), look_at_event(event)
    yield [cl.ReleaseEvent(held) for held in [gate] + [event] * (1 + extra)]


def bad_calls(device):
    queue, untouched = device.queue(), words(77)
    error = c.c_int()
    yield cl.EnqueueMarker(queue, None)
    yield cl.EnqueueNDRangeKernel(queue, device.kernel("nothing"), 9, None, None, None, 0, None,
                                  untouched), untouched[0]
    yield cl.EnqueueTask(None, device.kernel("nothing"), 0, None, None)
    yield cl.EnqueueCopyBuffer(queue, device.buffer, None, 0, 0, 4, 0, None, None)
    yield cl.EnqueueMapBuffer(queue, device.buffer, cl.TRUE, cl.MAP_READ, 0, 1 << 30, 0, None, None,
                              c.byref(error)), error.value
    yield cl.WaitForEvents(1, None), cl.Finish(None), cl.ReleaseCommandQueue(None)
    yield cl.RetainCommandQueue(None), cl.SetUserEventStatus(None, 0)
    yield look_at_event(None), look_at_queue(None)


def observe(seed, num_queues=150):
    device, dice = Device(), random.Random(seed)
    seen = [list(life_of_a_queue(device, dice)) for _ in range(num_queues)]

    queue, numbers = device.queue(), (c.c_uint * 8)()
    cl.EnqueueNDRangeKernel(queue, device.kernel("number"), 1, None, words(8), None, 0, None, None)
    cl.EnqueueReadBuffer(queue, device.buffer, cl.TRUE, 0, 32, numbers, 0, None, None)
    return [*seen, list(numbers), *bad_calls(device)]


@functools.cache
def plain(seed):
    return running.call(observe, seed, under=())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("mode", ["run", "record"])
def test_random_queues_and_events(db, mode, seed):
    under = build.RUN if mode == "run" else recorder(db)

    assert running.call(observe, seed, under=under) == plain(seed)


def change_properties():
    """Returns what the program is told, and whether the driver's queue profiles."""
    device = Device()
    driver_bits = c.CDLL(running.QUIRKS).quirks_queue_bits
    queue = device.queue()
    told, profiles = [], []

    for bits, enable in [(1, True), (2, True), (3, False), (2, False), (2, True)]:
        old = words(99)
        cl.SetCommandQueueProperty(queue, bits, enable, old)
        event = device.run(queue, keep_event=True)
        cl.Finish(queue)
        told.append((old[0], ask(cl.GetCommandQueueInfo, queue, cl.QUEUE_PROPERTIES),
                     ask(cl.GetEventProfilingInfo, event, cl.PROFILING_COMMAND_END)[0]))
        profiles.append(bool(driver_bits() & cl.QUEUE_PROFILING_ENABLE))

    device.queue(cl.QUEUE_ON_DEVICE | cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    return [*told, driver_bits()], profiles


def test_the_properties_of_1_0_and_a_device_queue(db):
    env = running.with_quirks(OLD=1)
    told_plainly, profiles_plainly = running.call(change_properties, under=(), env=env)
    (told, profiles), recording = running.record(db, change_properties, env=env)

    assert told == told_plainly
    assert profiles_plainly == [False, True, False, False, True] and all(profiles)
    assert len(running.commands(recording)) == 5
