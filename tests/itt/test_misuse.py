# SPDX-License-Identifier: MIT
"""Unbalanced calls, bad handles, limits, forks and the clock."""

import os
import random
import re
import threading
import time

import pytest

from itt.collector import NO_ID, itt, make_id, record_program, totals
from support import build
from support.recording import record
from support.threads import fork_when_quiet


def random_calls(seed):
    draw = random.Random(seed)
    kinds = ["begin"] * 8 + ["end"] * 9 + ["open", "close"] * 3 + ["pause"] + ["resume"] * 3
    return [(draw.choice(kinds), draw.randrange(2), draw.randrange(1, 5)) for _ in range(3000)]


def make_random_calls(seed):
    domains = [itt.domain_create(b"0"), itt.domain_create(b"1")]
    itt.begin(itt.domain_create(b"open at exit"), b"main")
    start = itt.get_timestamp()

    for now, (kind, index, number) in enumerate(random_calls(seed), start):
        domain, name = domains[index], b"%d" % (now - start)
        if kind == "begin":
            itt.begin(domain, name, now)
        elif kind == "end":
            itt.end(domain, now)
        elif kind == "open":
            itt.task_begin_overlapped_ex(domain, None, now, make_id(number), NO_ID,
                                         itt.string_handle_create(name))
        elif kind == "close":
            itt.task_end_overlapped_ex(domain, None, now, make_id(number))
        else:
            getattr(itt, kind)()


@pytest.mark.parametrize("seed", range(5))
def test_random_calls_give_the_tasks_that_a_model_does(db, seed):
    stacks, overlapped, paused, expected = [[], []], {}, False, []
    for now, (kind, domain, number) in enumerate(random_calls(seed)):
        began = None
        if kind == "begin":
            stacks[domain].append(None if paused else now)
        elif kind == "end" and stacks[domain]:
            began = stacks[domain].pop()
        elif kind == "open" and not paused:
            overlapped.setdefault((domain, number), now)
        elif kind == "close":
            began = overlapped.pop((domain, number), None)
        paused = {"pause": True, "resume": False}.get(kind, paused)
        if began is not None:
            expected.append((began, domain, now - began))

    recording = record(db, make_random_calls, seed)
    assert recording.rows("""SELECT name + 0, domain + 0, duration FROM named_spans
                             ORDER BY 1""") == sorted(expected)
    assert totals(recording)["tasks"] == len(expected)


def call_everything_with_zeroes():
    xml = (build.SOURCE / "xml/api/itt.xml").read_text()
    names = [name for name in re.findall(r'<function name="(\w+)"', xml)
             if not re.search("_2010|ignore|pause|detach|disable", name)]
    draw = random.Random(0)
    for _ in range(20):
        for name in draw.sample(names, len(names)):
            getattr(itt, name)(*[0] * 16)
    itt.task(itt.domain_create(b"game"), b"sound", 5)


def test_null_handles_do_no_harm(db):
    recording = record(db, call_everything_with_zeroes)

    assert recording.column("SELECT duration FROM named_spans WHERE name = 'sound'") == [5]
    assert recording.trace_events()


def nest_too_deep():
    domain, now = itt.domain_create(b"game"), itt.get_timestamp()
    for depth in range(300):
        itt.begin(domain, b"deep", now + depth)
    for depth in reversed(range(300)):
        itt.end(domain, now + 1000 - depth)
    itt.task(domain, b"backwards", -1)


def test_tasks_that_are_too_deep_or_end_too_soon_are_dropped_and_counted(db):
    recording = record(db, nest_too_deep)

    assert recording.column("SELECT duration FROM spans") == [1000 - 2 * i for i in range(256)]
    assert recording.properties()["dropped"] == 44 + 1
    assert totals(recording)["task-time"] == 1000


def use_too_many_names():
    domain = itt.domain_create(b"game")
    for number in range(70_000):
        itt.begin(domain, b"%d" % number)
        itt.end(domain)
    itt.task(domain, b"0")


def test_tasks_past_the_limit_on_names_are_dropped_and_counted(db):
    recording = record(db, use_too_many_names)
    [(count, last)] = recording.rows("SELECT sum(count), max(name + 0) FROM span_ranking")

    assert 65_000 < count == last + 2
    assert 70_001 - count <= recording.properties()["dropped"] <= 70_001 - count + 2


def open_too_many():
    domain = itt.domain_create(b"game")
    for function, rest in (itt.task_begin_overlapped, (NO_ID, None)), (itt.task_end_overlapped, ()):
        for number in range(1, 20_001):
            function(domain, make_id(number), *rest)


def test_overlapped_tasks_past_the_limit_are_dropped_and_counted(db):
    recording = record(db, open_too_many)
    [count] = recording.column("SELECT count(*) FROM spans")

    assert count > 15_000 and count + recording.properties()["dropped"] == 20_000


def leave_tasks_open():
    domain = itt.domain_create(b"game")
    for function, arguments in 50 * [(itt.begin, [domain, b"open"]), (itt.end, [domain])]:
        thread = threading.Thread(target=function, args=arguments)
        thread.start()
        thread.join()

    itt.task(domain, b"before")
    itt.begin(domain, b"around")
    itt.region_begin(domain, make_id(1), NO_ID, itt.string_handle_create(b"region"))
    is_child = fork_when_quiet() == 0
    itt.task(domain, b"after")
    itt.region_end(domain, make_id(1))
    itt.end(domain)
    if not is_child:
        os.wait()


def test_what_another_thread_or_the_parent_began_gives_no_time(db):
    recording = record(db, leave_tasks_open)

    assert recording.rows("SELECT process, name FROM named_spans ORDER BY process, time") == [
        (1, "before"), (1, "around"), (1, "region"), (1, "after"), (2, "after")]
    assert recording.column("""SELECT value FROM samples JOIN labels ON id = label
                               WHERE name = 'itt-tasks' ORDER BY value""") == [1, 3]


def read_both_clocks():
    for _ in range(100_000):
        before, ours, after = time.monotonic_ns(), itt.get_timestamp(), time.monotonic_ns()
        assert before - 2000 < ours < after + 2000


def test_the_clock_keeps_to_the_kernels(db):
    record(db, read_both_clocks)


def test_a_burst_of_two_million_loses_none(db):
    recording, _ = record_program(db, build.BUILD / "tests/bench/tasks-itt", 2, 50)

    assert recording.column("SELECT count(*) FROM spans GROUP BY track") == [10**6, 10**6]
    assert recording.properties()["dropped"] == 0
