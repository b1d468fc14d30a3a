# SPDX-License-Identifier: MIT
"""What a recording holds of a program's commands."""

import ctypes as c
import os
import random
import re
import threading
import time
from collections import Counter

import pytest

from opencl import running
from opencl.cl import Device, cl, stamps, status, words
from opencl.every_command import enqueue_all
from opencl.running import commands, enqueues, record, with_quirks
from support import build, client
from support.recording import Recording, recorder
from support.threads import fork_when_quiet

STAMPS = ("queued", "submit", "start", "end")


def every_command(profiles):
    device = Device()
    queue = device.queue(cl.QUEUE_PROFILING_ENABLE * profiles)
    made = []
    for call, event in enqueue_all(device, queue, keep_events=profiles):
        cl.Finish(queue)
        made.append((f"clEnqueue{call.function}", call.name, call.details, event and stamps(event)))

    marker = words(0)
    assert cl.EnqueueMarker(queue, marker) == cl.SUCCESS
    cl.Finish(queue)
    made.append(("clEnqueueMarker", "CL_COMMAND_MARKER", {}, profiles and stamps(marker[0])))
    assert cl.EnqueueBarrier(queue) == cl.EnqueueWaitForEvents(queue, 1, marker) == cl.SUCCESS
    return made


def enqueue_functions_of_the_headers():
    """Those for Direct3D have no type here, and cannot be called."""
    header = build.run("cc", "-E", build.SOURCE / "src/inject/opencl/api.h").stdout
    # Headers of Debian 12 call a function's type cl_api_NAME, and later ones NAME_t.
    table = set(re.findall(r"(clEnqueue\w+)(?:_t \*|\s)\s*\1;", header))
    return table - set(re.findall(r"typedef void \*cl_api_(\w+);", header))


@pytest.mark.parametrize("profiles", [True, False])
def test_every_kind_of_command(db, profiles):
    made, recording = record(db, every_command, profiles, env=with_quirks())
    called = [name for name, _, _ in enqueues(recording)]
    spans = commands(recording)

    assert called == [call[0] for call in made] + ["clEnqueueBarrier", "clEnqueueWaitForEvents"]
    assert set(called) == enqueue_functions_of_the_headers()
    assert [span.name for span in spans] == [call[1] for call in made]
    for span, (_, name, details, own_stamps) in zip(spans, made):
        assert span.category == ("cl-command" if name.startswith("CL_") else "kernel")
        assert span.args == details | (own_stamps or {key: span.args[key] for key in STAMPS})
        assert span.end - span.start == span.args["end"] - span.args["start"]
        assert span.value == span.args["start"] - span.args["queued"]


def timed_kernels(count, pause, delay):
    """The host's time before each enqueue and after its clFinish. The last kernel starts late."""
    device = Device()
    queue, gate = device.queue(), device.user_event()
    windows = []
    for left in reversed(range(count)):
        before = time.monotonic_ns()
        device.run(queue, after=() if left else [gate])
        if not left:
            time.sleep(delay)
            cl.SetUserEventStatus(gate, cl.COMPLETE)
        cl.Finish(queue)
        windows.append((before, time.monotonic_ns()))
        time.sleep(pause)
    return windows


@pytest.mark.parametrize("env", [
    running.POCL, with_quirks(DRIFT=5000), with_quirks(DRIFT=-5000),
    with_quirks(DRIFT=-5000, TIMER=1),
], ids=["pocl", "fast", "slow", "timer"])
def test_commands_lie_between_their_enqueue_and_their_finish(db, env):
    windows, recording = record(db, timed_kernels, 300, 0.004, 1, env=env)
    spans, calls = commands(recording), enqueues(recording)

    assert len(spans) == len(calls) == 300
    assert all(call[1] <= span.start for call, span in zip(calls, spans))

    # The recording's zero is not stored, but each window bounds it, and all must agree.
    earliest_zero = max(before - call[1] for (before, _), call in zip(windows, calls))
    slack = [after - earliest_zero - span.end for (_, after), span in zip(windows, spans)]
    assert min(slack) >= 0

    # Without the drift, the late kernel would be 5 ms out.
    rate = 1 + int(env.get("QUIRK_DRIFT", 0)) / 1e6
    first, last = spans[-2], spans[-1]
    true_gap = (last.args["start"] - first.args["start"]) / rate
    assert last.start - first.start == pytest.approx(true_gap, abs=2e6)


def report_in_random_order(seed):
    """The slow enqueues of markers say little about the clock, and those of kernels correct it."""
    dice, device = random.Random(seed), Device()
    queue, gate = device.queue(), device.user_event()
    events, began = [], time.monotonic()
    for index in range(20):
        if index % 3 == 0:
            events.append(device.run(queue, after=[gate], keep_event=True))
        else:
            marker = words(0)
            assert cl.EnqueueMarkerWithWaitList(queue, 0, None, marker) == cl.SUCCESS
            events.append(marker[0])

    # A queue delay longer than any enqueue leaves every span room to move.
    time.sleep(time.monotonic() - began)
    cl.SetUserEventStatus(gate, cl.COMPLETE)
    dice.shuffle(events)
    assert cl.WaitForEvents(len(events), words(*events)) == cl.SUCCESS


@pytest.mark.parametrize("seed", range(4))
def test_commands_keep_the_devices_order_however_they_are_reported(db, seed):
    _, recording = record(db, report_in_random_order, seed, env=with_quirks(SILENT=1, SLOW=1))
    spans = sorted(commands(recording), key=lambda span: span.args["start"])

    assert len(spans) == 20 and all(a.end <= b.start for a, b in zip(spans, spans[1:]))
    assert all(span.end - span.start == span.args["end"] - span.args["start"] for span in spans)


def random_work(seed):
    """Four threads on four queues of two devices. Returns {(queue, name): count}."""
    devices = [Device(0), Device(1)]
    queues = [(device, device.queue(bits)) for device in devices
              for bits in (0, cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)]
    for device in devices:
        device.kernel("nothing")
    done = []

    def work(dice):
        for _ in range(300):
            number = dice.randrange(len(queues))
            device, queue = queues[number]
            event = words(0)
            if dice.random() < 0.7:
                event[0] = device.run(queue, keep_event=True)
                done.append((number, "nothing"))
            else:
                cl.EnqueueMarkerWithWaitList(queue, 0, None, event)
                done.append((number, "CL_COMMAND_MARKER"))
            dice.choice([lambda: cl.WaitForEvents(1, event), lambda: status(event[0]), int, int])()
            cl.ReleaseEvent(event[0])

    threads = [threading.Thread(target=work, args=[random.Random(4 * seed + i)]) for i in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for _, queue in queues:
        cl.Finish(queue)
    return dict(Counter(done)), {thread.native_id for thread in threads}


@pytest.mark.parametrize("seed", range(3))
def test_threads_queues_and_devices(db, seed):
    (done, threads), recording = record(db, random_work, seed,
                                        env={**running.POCL, "POCL_DEVICES": "pthread pthread"})
    spans = commands(recording)
    track = re.compile(r"OpenCL queue (\d): (pthread|cpu)-")  # Later PoCLs call the device cpu.
    numbers = [int(track.match(span.track)[1]) - 1 for span in spans]

    assert Counter(zip(numbers, (span.name for span in spans))) == done
    in_order = [span for number, span in zip(numbers, spans) if number == 0]
    clock_error = max(end - start for _, start, end in enqueues(recording))
    assert all(a.end <= b.start + 2 * clock_error for a, b in zip(in_order, in_order[1:]))

    flows = recording.rows("""
        SELECT t.tid FROM flows f JOIN tracks t ON t.id = f.track
        WHERE EXISTS (SELECT 1 FROM spans WHERE track = f.track AND time = f.time)
          AND EXISTS (SELECT 1 FROM spans WHERE track = f.end_track AND time = f.end_time)""")
    assert Counter(tid for tid, in flows) == dict.fromkeys(threads, 300)
    assert Counter(event["ph"] for event in recording.trace_events())["f"] == 1200


def end_after(how, ending):
    device = Device()
    queue = device.queue()
    for _ in range(20):
        event = device.run(queue, keep_event=True)

    if how == "finish":
        cl.Finish(queue)
    elif how == "wait":
        cl.WaitForEvents(1, words(event))
    elif how == "status":
        while status(event) != cl.COMPLETE:
            pass
    elif how == "blocking":
        device.write(queue, 4)
    else:
        # A later kernel is running, and no call has said that these have ended.
        release = device.start_long_kernel(queue)
        cl.ReleaseCommandQueue(queue)
        if ending == "return":
            release()
    if ending == "_exit":
        os._exit(0)


@pytest.mark.parametrize("how, ending, quirks", [
    ("unseen", "_exit", {}), ("finish", "_exit", {}),
    *((how, "_exit", {"SILENT": 1}) for how in ("finish", "wait", "status", "blocking")),
    ("unseen", "return", {"OLD": 1}),
])
def test_finished_commands_survive_the_end(db, how, ending, quirks):
    build.run(*recorder(db), *client.command(end_after, how, ending),
              env=client.environment(with_quirks(**quirks)))

    assert [span.name for span in commands(Recording(db))].count("nothing") == 20


def release_while_waiting():
    device = Device()
    queue, gate = device.queue(), device.user_event()
    event = device.run(queue, after=[gate], keep_event=True)
    cl.ReleaseCommandQueue(queue)
    cl.SetUserEventStatus(gate, cl.COMPLETE)
    cl.WaitForEvents(1, words(event))


def test_a_command_outlives_its_queue(db):
    _, recording = record(db, release_while_waiting)

    assert [span.name for span in commands(recording)] == ["nothing"]


def fork_with_a_command_uncollected():
    device = Device()
    queue = device.queue()
    device.run(queue)
    release = device.start_long_kernel(queue)

    if (child := fork_when_quiet(spinning=1)) == 0:
        c.CDLL(None).exit(0)
    assert os.waitpid(child, 0)[1] == 0
    release()
    cl.Finish(queue)


def test_a_child_does_not_record_its_parents_commands(db):
    _, recording = record(db, fork_with_a_command_uncollected, env=with_quirks(SILENT=1))

    assert [span.name for span in commands(recording)] == ["nothing", "await_flag"]
