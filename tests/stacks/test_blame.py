# SPDX-License-Identifier: MIT
"""Which place chosen samples lead to, in frames of random ordinary work."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from report.synthetic import MS, frame, opened, report, write

SLOW_FRAME = 100
TID = 7


def add_functions(db, names):
    """Returns the id of the stack in which main() calls each."""
    db.executescript("DELETE FROM modules; DELETE FROM sites; DELETE FROM site_lines;"
                     " DELETE FROM stacks; DELETE FROM stack_samples; DELETE FROM slow_calls;"
                     " INSERT INTO modules VALUES (1, '/opt/game', NULL)")
    for index, name in enumerate(names):
        for site, function, caller in (2 * index + 1, "main", None), (2 * index + 2, name,
                                                                      2 * index + 1):
            db.execute("INSERT INTO sites VALUES (?1, 1, ?1)", [site])
            db.execute("INSERT INTO site_lines VALUES (?1, 0, ?2, 'game.c', ?1)", [site, function])
            db.execute("INSERT INTO stacks VALUES (?1, ?1, ?2, 0)", [site, caller])
    return {name: 2 * index + 2 for index, name in enumerate(names)}


@settings(max_examples=40)
@given(usual=st.lists(st.integers(1, 8), min_size=1, max_size=5), hitch=st.integers(25, 120),
       position=st.integers(0, 5), missed=st.integers(0, 130), seed=st.integers(0, 1000))
def test_the_hitch_is_named_if_enough_of_it_was_seen_and_ordinary_work_never(
        tmp_path_factory, usual, hitch, position, missed, seed):
    steps = [[f"step_{index}"] * ms for index, ms in enumerate(usual)]
    healthy = sum(steps, [])
    slow = sum([*steps[:position], ["hitch"] * hitch, *steps[position:]], [])
    durations = [len(slow) if number == SLOW_FRAME else len(healthy) for number in range(1, 200)]
    starts = [(500 + sum(durations[:index])) * MS for index in range(len(durations))]
    path = write(tmp_path_factory.mktemp("blame") / "test.db",
                 [{**frame(ms), "time": start, "tid": TID} for ms, start in zip(durations, starts)])

    generator = random.Random(seed)
    with opened(path) as db:
        stacks = add_functions(db, sorted(set(slow)))
        insert = (f"INSERT INTO stack_samples SELECT ?, {TID}, ?, process, ?, ?, 'running', NULL,"
                  " 0 FROM windows")
        for start in starts[::2]:
            db.execute(insert, [start, True, 2 * len(healthy) * MS,
                                stacks[generator.choice(healthy)]])
        for ms, name in list(enumerate(slow))[missed:]:
            db.execute(insert, [starts[SLOW_FRAME - 1] + ms * MS, False, MS, stacks[name]])

    [stutter] = report(path)["stutters"]
    named = [location["function"] for location in stutter["stack"]]
    assert named in ([], ["hitch", "main"])
    assert named or slow[missed:].count("hitch") < 0.2 * hitch + 3


def with_slow_frame(folder, slow):
    """It starts at 1,490 ms, among frames of 10."""
    frames = [slow if number == SLOW_FRAME else frame(10) for number in range(1, 200)]
    starts = itertools.accumulate((each["duration"] for each in frames), initial=500 * MS)
    return write(folder / "test.db",
                 [{**each, "tid": TID, "time": start} for each, start in zip(frames, starts)])


def add_late_sample(db, ms, stack, in_kernel=0):
    db.execute(f"INSERT INTO stack_samples SELECT ?, {TID}, 0, process, 1e6, ?, 'running', NULL, ?"
               " FROM windows", [(1505 + ms) * MS, stack, in_kernel])


def test_compiles_beside_a_long_wait_in_the_driver_are_not_its_cause(tmp_path):
    path = with_slow_frame(tmp_path, frame(1010, off_cpu_time=970))
    with opened(path) as db:
        stacks = add_functions(db, ["upload", "draw"])
        db.executescript(f"""
            INSERT INTO modules VALUES (2, '/usr/lib/swrast_dri.so', NULL),
                                       (3, '/usr/lib/libLLVM.so', NULL);
            INSERT INTO sites VALUES (5, 2, 1), (6, 3, 1);
            INSERT INTO stacks VALUES (5, 5, {stacks["upload"]}, 0), (6, 5, {stacks["draw"]}, 0),
                                      (7, 6, 6, 0);
            INSERT INTO stack_samples SELECT 1520e6, {TID}, 0, process, 30e6, 7, 'running', NULL, 0
                FROM windows;
            INSERT INTO stack_samples SELECT 2400e6, {TID}, 0, process, 950e6, 5, 'lock', NULL, 0
                FROM windows""")

    [stutter] = report(path)["stutters"]
    assert (stutter["cause"], stutter["place"]["function"]) == ("driver", "upload")


@pytest.mark.parametrize("faults, user_ms, kernel_ms, cause", [
    (20_000, 70, 15, "program"), (20_000, 15, 70, "page-faults"), (20_000, 15, 0, "page-faults"),
    (8_000, 70, 0, "program"), (8_000, 50, 35, "unknown"),
])
def test_faults_are_not_blamed_for_work_outside_the_kernel(tmp_path, faults, user_ms, kernel_ms,
                                                           cause):
    path = with_slow_frame(tmp_path, frame(110, minor_faults=faults))
    with opened(path) as db:
        stack = add_functions(db, ["decode"])["decode"]
        for ms, in_kernel in enumerate([0] * user_ms + [1] * kernel_ms):
            add_late_sample(db, ms, stack, in_kernel)

    [stutter] = report(path)["stutters"]
    assert stutter["cause"] == cause


@pytest.mark.parametrize("compiling_ms, cause", [(70, "shader"), (10, "program")])
def test_compiles_that_are_spread_over_many_lines_add_up(tmp_path, compiling_ms, cause):
    path = with_slow_frame(tmp_path, frame(110))
    with opened(path) as db:
        callers = add_functions(db, ["draw"])
        db.executescript("""
            INSERT INTO modules VALUES (2, '/usr/lib/swrast_dri.so', NULL),
                                       (3, '/usr/lib/libLLVM.so', NULL);
            INSERT INTO sites VALUES (3, 2, 1), (4, 3, 1)""")
        for line in range(10):
            site, stack = 5 + line, 3 + 3 * line
            db.execute("INSERT INTO sites VALUES (?1, 1, ?1)", [site])
            db.execute("INSERT INTO site_lines VALUES (?1, 0, 'draw_' || ?1, 'game.c', ?1)", [site])
            db.executemany("INSERT INTO stacks VALUES (?, ?, ?, 0)", [
                (stack, site, callers["draw"]), (stack + 1, 3, stack), (stack + 2, 4, stack + 1)])
        for ms in range(90):
            add_late_sample(db, ms, 4 + 3 * (ms % 10) + (ms < compiling_ms))

    [stutter] = report(path)["stutters"]
    assert (stutter["cause"], stutter["place"]["function"]) == (cause, "draw")


def test_a_short_wait_for_input_among_long_ones_is_idle_too(tmp_path):
    waits = [500] * 6 + [60] + [500] * 6 + [0] * 8
    starts = list(itertools.accumulate((wait + 5 for wait in waits), initial=500))
    path = write(tmp_path / "test.db", [
        {**frame(wait + 5, off_cpu_time=wait), "tid": TID, "time": start * MS}
        for wait, start in zip(waits, starts)])
    with opened(path) as db:
        stack = add_functions(db, ["wait"])["wait"]
        db.executemany(f"INSERT INTO stack_samples SELECT ?, {TID}, 0, process, 30e6, {stack},"
                       " 'events', NULL, 0 FROM windows",
                       [[(start + 30) * MS] for wait, start in zip(waits, starts) if wait])

    assert (report(path)["idle"]["frames"], report(path)["stutters"]) == (13, [])
