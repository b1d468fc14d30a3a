# SPDX-License-Identifier: MIT
"""The itt group, through the extension and frame by frame."""

import ctypes as c
import threading

import pytest

from itt.collector import itt
from support import build, client, perfmon, scene
from support.client import in_client
from support.contexts import current_context
from support.perfmon import Monitor, measure
from support.recording import record

DOUBLE = 8


def on_a_thread(function, *arguments):
    thread = threading.Thread(target=function, args=arguments)
    thread.start()
    thread.join()


@in_client
def test_a_monitor_counts_all_threads_even_those_that_have_ended():
    current_context()
    domain = itt.domain_create(b"game")
    itt.task(domain, b"before", 1000)

    def work():
        itt.task(domain, b"own", 5)
        for _ in range(3):
            on_a_thread(itt.task, domain, b"other", 20)

    for _ in range(2):
        assert measure(work, "itt-tasks", "itt-task-time", "itt-markers") == {
            "itt-tasks": 4, "itt-task-time": 65, "itt-markers": 0}


@in_client
def test_ends_find_their_own_begins_while_monitors_come_and_go():
    current_context()
    domain, now = itt.domain_create(b"game"), itt.get_timestamp()
    monitor = Monitor("itt-tasks", "itt-task-time")

    itt.begin(domain, b"unseen", now)
    with monitor:
        itt.begin(domain, b"seen", now + 10)
    itt.begin(domain, b"unseen", now + 20)
    with monitor:
        for time in 40, 80, 160:
            itt.end(domain, now + time)

    assert monitor.result() == {"itt-tasks": 1, "itt-task-time": 70}


@in_client
def test_the_programs_counters_are_appended_and_read_at_end():
    current_context()
    before = perfmon.counters()
    enemies = itt.counter_create(b"enemies", b"game")
    itt.counter_inc_delta(enemies, 2**40)
    itt.counter_set_value(itt.counter_create_typed(b"load", None, DOUBLE), c.byref(c.c_double(-.5)))
    after = perfmon.counters()

    assert before.items() <= after.items()
    assert {name: after[name].group_name for name in after.keys() - before.keys()} == {
        "game.enemies": "itt", "itt.load": "itt"}
    assert measure(lambda: itt.counter_inc(enemies), "game.enemies", "itt.load") == {
        "game.enemies": 2**40 + 1, "itt.load": -0.5}


@in_client
def test_only_so_many_of_them_are_listed():
    current_context()
    for number in range(600):
        itt.counter_inc(itt.counter_create(b"%d" % number, b"many"))

    assert sum(name.startswith("many.") for name in perfmon.counters()) == 512


def list_groups():
    current_context()
    return list(perfmon.groups())


def test_the_group_is_not_listed_beside_another_collector():
    assert "itt" not in client.call(list_groups, env={"INTEL_LIBITTNOTIFY64": "theirs.so"})


@in_client
def test_nor_is_it_in_an_embedded_frontend():
    library = c.CDLL(str(build.BUILD / "src/libglperfmon.so"))
    for name in "builtin_backend", "context_create", "get_proc_address":
        getattr(library, f"glperfmon_{name}").restype = c.c_void_p
    backends = (c.c_void_p * 2)(library.glperfmon_builtin_backend(b"itt"))
    info, count = (c.c_size_t * 5)(5 * c.sizeof(c.c_size_t), c.addressof(backends)), c.c_int(-1)

    library.glperfmon_make_current(c.c_void_p(library.glperfmon_context_create(info)))
    c.CFUNCTYPE(None)(library.glperfmon_get_proc_address(b"glGetPerfMonitorGroupsAMD"))(
        c.byref(count), 0, None)
    assert backends[0] and count.value == 0


def run_frames(with_gl, swaps):
    """Frame n has n tasks and n + 1 draws, and leaves a counter at 10 n."""
    context = current_context() if with_gl else None
    domain = itt.domain_create(b"game")
    level = itt.counter_create(b"level", b"game")
    if with_gl:
        scene.prepare()

    for frame in range(4):
        itt.frame_begin_v3(domain, None)
        itt.counter_set_value(level, c.byref(c.c_uint64(10 * frame)))
        for _ in range(frame):
            itt.task(domain, b"work", 7)
        if with_gl and frame:
            for _ in range(frame + 1):
                scene.draw()
        itt.frame_end_v3(domain, None)
        if swaps:
            context.swap()


def test_the_group_joins_the_default_counters_once_itt_is_in_use(db):
    recording = record(db, run_frames, True, True)

    assert recording.frames("itt-task-time") == [None, 7, 14, 21]
    assert recording.frames("game.level") == [None, 10, 20, 30]


def test_it_does_not_join_the_users_own_choice(db):
    recording = record(db, run_frames, True, True, options=["-e", "itt-tasks,game.level"])

    assert recording.column("SELECT name FROM counters") == ["itt-tasks", "game.level"]
    assert recording.frames("itt-tasks") == [0, 1, 2, 3]


@pytest.mark.parametrize("with_gl", [True, False])
def test_itt_frames_can_be_the_boundary(db, with_gl):
    counters = "itt,wall-time" + ",draw-calls" * with_gl
    recording = record(db, run_frames, with_gl, False, options=["--frame-on=itt", "-e", counters])

    assert recording.frames("itt-tasks") == [0, 1, 2, 3]
    assert recording.frames("itt-frames") == [1, 1, 1, 1]
    assert recording.frames("game.level")[1:] == [10, 20, 30]
    assert not with_gl or recording.frames("draw-calls") == [1, 2, 3, 4]
    assert recording.stderr == f"glperfmon: recorded 4 frames and 10 spans in {db}\n"


def run_frames_on_two_threads():
    for _ in range(2):
        on_a_thread(run_frames, False, False)


def test_each_thread_with_no_gl_has_frames_of_its_own(db):
    recording = record(db, run_frames_on_two_threads, options=["--frame-on=itt"])

    assert recording.frames("itt-tasks") == 2 * [0, 1, 2, 3]
    assert set(recording.column("SELECT group_name FROM counters")) == {"cpu", "itt"}
