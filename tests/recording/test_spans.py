# SPDX-License-Identifier: MIT
"""The span sink, its tables and their export."""

import json
import math
import os
import random
import struct
import threading
import time

import pytest

from recording import sink
from recording.programs import ramp
from recording.sink import Point, span
from support import build, client
from support.recording import record
from support.threads import fork_when_quiet

HOSTILE = b'"},\\\n\x1b\xff\xc3\xa9'
SECOND = 10**9


def give_one_of_each():
    out, now = sink.of_collector(), time.monotonic_ns()
    queue, kernel = out.named_track(b"queue 1"), out.label(b"kernel", b"cl", HOSTILE)
    out.name_thread(b"a name longer than the kernel allows")
    out.span(span(out.label(b"task", None, b"enqueue"), now, now + 100))
    out.span(span(kernel, now + 200, now + 500, queue, value=-7,
                  arguments={b"big": 2**64 - 1, b"low": -3, b"real": 0.1, HOSTILE: HOSTILE}))
    out.instant(span(out.label(b"marker", None, b"here"), now + 50, arguments={b"nan": math.nan}))
    for offset, value in (60, 3), (70, 2.5):
        out.sample(out.label(b"counter", b"game", b"enemies"), now + offset, value)
    out.flow(kernel, Point(threading.get_native_id(), now + 10), Point(queue, now + 200))


def test_each_kind_reaches_its_table_and_the_trace(db):
    recording = record(db, give_one_of_each)
    [start] = recording.column("SELECT min(time) FROM spans")
    text = HOSTILE.decode(errors="replace")
    arguments = {"big": 2**64 - 1, "low": -3, "real": 0.1, text: text}

    assert recording.stderr == f"glperfmon: recorded 0 frames and 2 spans in {db}\n"
    assert recording.rows(f"""SELECT track, tid IS NULL, category, domain, name, time - {start},
                              duration, value FROM named_spans ORDER BY time""") == [
        ("a name longer than the kernel allows", 0, "task", "", "enqueue", 0, 100, None),
        ("queue 1", 1, "kernel", "cl", text, 200, 300, -7)]

    events = recording.trace_events()
    tracks = {e["tid"]: e["args"]["name"][:6] for e in events if e["name"] == "thread_name"}
    assert [(e["ph"], e["cat"], e["name"], tracks[e["tid"]], round(e["ts"] * 1000) - start,
             e.get("args")) for e in events if e["ph"] != "M"] == [
        ("X", "task", "enqueue", "a name", 0, None),
        ("X", "kernel,cl", text, "queue ", 200, {"value": -7, **arguments}),
        ("I", "marker", "here", "a name", 50, {"nan": None}),
        ("C", "counter,game", "game.enemies", "a name", 60, {"value": 3}),
        ("C", "counter,game", "game.enemies", "a name", 70, {"value": 2.5}),
        ("s", "kernel,cl", text, "a name", 10, None),
        ("f", "kernel,cl", text, "queue ", 200, None)]


def give_from_a_backend():
    ramp(2)
    out, now = sink.of_host(), time.monotonic_ns()
    out.span(span(out.label(b"task", None, b"plug-in"), now, now + 5))


def test_a_backend_finds_the_sink_in_its_host(db):
    recording = record(db, give_from_a_backend, env={"GLPERFMON_BACKENDS": sink.LIBRARY})

    assert recording.rows("SELECT tid, name, duration FROM named_spans") == [
        (recording.frames("tid")[0], "plug-in", 5)]


def reach_a_collector():
    assert sink.of_collector() is None


def test_a_program_with_no_gl_gets_no_complaint():
    for command, program in ("run", reach_a_collector), ("stat", give_one_of_each):
        result = build.glperfmon(command, *client.command(program), env=client.environment())
        assert "glperfmon:" not in result.stderr


def random_spans(seed):
    """(track, name, start, duration, value), which overlap in every way and often coincide."""
    draw = random.Random(seed)
    return [(draw.randrange(3), f"name {draw.randrange(5)}", draw.randrange(300) * 1000,
             draw.choice([0, 1000, draw.randrange(10**draw.randrange(1, 7))]),
             draw.choice([None, draw.randrange(-9, 99)])) for _ in range(4000)]


def give_random_spans(seed):
    out, now = sink.of_collector(), time.monotonic_ns()
    out.name_thread(b"0")
    for track, name, start, duration, value in random_spans(seed):
        out.span(span(out.label(b"task", None, name.encode()), now + start, now + start + duration,
                      track and out.named_track(b"%d" % track), value))


@pytest.mark.parametrize("seed", range(3))
def test_random_spans_are_exported_once_and_complete_events_nest(db, seed):
    events = record(db, give_random_spans, seed).trace_events()
    tracks = {e["tid"]: int(e["args"]["name"]) for e in events if e["name"] == "thread_name"}
    begins = {e["id"]: e["ts"] for e in events if e["ph"] == "b"}
    origin = min(e["ts"] for e in events if e["ph"] != "M")
    found, open_ends = [], {tid: [] for tid in tracks}

    for event in (e for e in events if e["ph"] in "Xe"):
        begin = event["ts"] if event["ph"] == "X" else begins.pop(event["id"])
        start = round((begin - origin) * 1000)
        duration = round(event.get("dur", event["ts"] - begin) * 1000)
        found.append((tracks[event["tid"]], event["name"], start, duration,
                      event.get("args", {}).get("value")))
        if event["ph"] == "X":
            ends = open_ends[event["tid"]] = [e for e in open_ends[event["tid"]] if e > start]
            assert all(start + duration <= end for end in ends)
            ends.append(start + duration)

    assert sorted(found, key=repr) == sorted(random_spans(seed), key=repr) and not begins


@pytest.mark.parametrize("seed", range(3))
def test_the_ranking_agrees_with_the_spans(db, seed):
    ranking = record(db, give_random_spans, seed).rows(
        "SELECT name, count, total, value, median, p99 FROM span_ranking")

    assert len(ranking) == 5
    for name, count, total, value, *percentiles in ranking:
        own = [row for row in random_spans(seed) if row[1] == name]
        durations = sorted(row[3] for row in own)
        assert (count, total, value) == (len(own), sum(durations), sum(row[4] or 0 for row in own))
        assert percentiles == pytest.approx(
            [durations[math.ceil(count * percent / 100) - 1] for percent in (50, 99)], rel=0.01)


def give_from_threads_and_a_fork():
    out = sink.of_collector()
    label = out.label(b"task", None, b"work")

    def work(duration):
        for _ in range(100):
            now = time.monotonic_ns()
            out.span(span(label, now, now + duration))

    work(1)
    for first in range(10, 50, 4):
        threads = [threading.Thread(target=work, args=[first + i]) for i in range(4)]
        for action in threading.Thread.start, threading.Thread.join:
            list(map(action, threads))
    if fork_when_quiet() == 0:
        work(2)
        os._exit(0)
    os.wait()
    work(1)


def test_threads_and_forks_have_tracks_of_their_own(db):
    recording = record(db, give_from_threads_and_a_fork)

    assert recording.rows("""SELECT process, duration, count(*) FROM named_spans
                             GROUP BY process, tid ORDER BY duration""") == [
        (1, 1, 200), (2, 2, 100), *((1, duration, 100) for duration in range(10, 50))]


def give_at_seconds(*seconds):
    out, now = sink.of_collector(), time.monotonic_ns()
    for second in seconds:
        start = now + second * SECOND
        out.span(span(out.label(b"task", None, b"work"), start, start + second))


def test_only_what_starts_in_the_time_asked_for_is_kept(db):
    recording = record(db, give_at_seconds, 0, 1500, 1600, 2500, 500,
                       options=["--delay", "1000", "--duration", "1000"])

    assert recording.column("SELECT duration FROM spans") == [1500, 1600]
    assert recording.properties()["dropped"] == 0


def give_impossible_ones():
    out, now = sink.of_collector(), time.monotonic_ns()
    label = out.label(b"task", None, b"x" * 1000)
    out.span(span(label, now, now + 1, arguments={b"%d" % i: b"y" * 999 for i in range(40)}))
    for bad in (span(0, now, now), span(2**32 - 1, now, now), span(label, now, now - 1),
                span(label, now, 2**63), span(label, now, now, track=-2**31)):
        out.span(bad)
    out.sample(label, now, math.inf)


def test_the_impossible_is_dropped_and_counted_and_the_long_is_cut(db):
    recording = record(db, give_impossible_ones)
    [(name, arguments)] = recording.rows("SELECT name, args FROM named_spans")

    assert (name, json.loads(arguments)) == ("x" * 255, {str(i): "y" * 255 for i in range(16)})
    assert recording.properties()["dropped"] == 6


def give_damaged_messages(seed):
    out, now, draw = sink.of_collector(), time.monotonic_ns(), random.Random(seed)
    out.span(span(out.label(b"task", None, b"first"), now, now))
    sound = struct.pack("=IQQqiiBB", 1, now, now, 0, 0, 0, 1, 2) + b"\3key\0text\0\2n\0" + bytes(8)
    for _ in range(5000):
        body = bytearray(sound[:draw.choice([len(sound), draw.randrange(1, len(sound))])])
        for _ in range(draw.randrange(3)):
            body[draw.randrange(len(body))] = draw.randrange(256)
        message = struct.pack("HH", draw.choice([4, 5, 10, 11, 12, 13, 14]), 0) + body
        sink.library().write_raw(message, len(message))


@pytest.mark.parametrize("seed", range(2))
def test_damaged_messages_leave_a_sound_recording(db, seed):
    recording = record(db, give_damaged_messages, seed)

    assert recording.properties()["dropped"] > 1000 and len(recording.trace_events()) > 100
    assert recording.column("SELECT count(*) FROM spans WHERE NOT json_valid(coalesce(args, 0))"
                            " OR duration < 0 OR label NOT IN (SELECT id FROM labels)") == [0]
