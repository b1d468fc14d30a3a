# SPDX-License-Identifier: MIT
"""Tasks, lock waits and kernels in `report`, `stat` and `diff`."""

import contextlib
import json
import time

import pytest

from recording import sink
from report import synthetic
from support import build, client
from support.contexts import current_context
from support.recording import record
from support.work import on_new_thread

US = 1000


def give_spans(slowness):
    out, now = sink.of_collector(), time.monotonic_ns()

    def give(category, domain, name, durations, **options):
        for duration in durations:
            out.span(sink.span(out.label(category, domain, name), now, now + duration, **options))

    give(b"kernel", None, b"blur", [slowness * 100 * US] * 98 + [900 * US] * 2, value=7 * US)
    give(b"task", b"game", b"ai", [US] * 3)
    give(b"task", b"game", b"physics\x1b", [5 * US])
    give(b"lock-wait", None, b"mutex %d" % slowness, [2 * US])


BLUR = {"name": "blur", "domain": "", "count": 100, "total": 11600 * US, "median": 100 * US,
        "p99": 900 * US, "queue_delay": 7 * US}


def test_report_ranks_them_for_a_program_with_no_gl(db):
    record(db, give_spans, 1)
    report, text = synthetic.report(db), build.glperfmon("report", db).stdout

    assert report["kernels"] == [BLUR]
    assert [(task["name"], task["total"]) for task in report["tasks"]] == [
        ("physics\x1b", 5 * US), ("ai", 3 * US)]
    assert report["lock_waits"][0]["name"] == "mutex 1"
    assert "100 11.60 ms 100.00 µs 900.00 µs 7.00 µs blur" in " ".join(text.split())
    assert "physics? (game)" in text and "Frames" not in text and "Passes" not in text


def test_stat_lists_them():
    def stat(*options):
        return build.glperfmon("stat", *options, *client.command(give_spans, 1),
                               env=client.environment()).stderr

    assert json.loads(stat("--json"))["kernels"] == [BLUR]
    assert "7.00 µs  blur\n" in stat()


def test_diff_compares_them_by_name(tmp_path):
    paths = [record(tmp_path / f"{slowness}.db", give_spans, slowness).path for slowness in (1, 2)]
    diff = synthetic.diff(*paths)
    [blur] = diff["kernels"]

    assert [blur[key]["change_percent"] for key in ("count", "median", "p99", "queue_delay")] == [
        0, 100, 0, 0]
    assert [(wait["name"], wait["count"]["base"], wait["median"]["base"])
            for wait in diff["lock_waits"]] == [("mutex 2", 0, None), ("mutex 1", 1, 2 * US)]
    assert "+100.00% blur: median" in " ".join(build.glperfmon("diff", *paths).stdout.split())


@contextlib.contextmanager
def task(name):
    out, start = sink.of_host(), time.monotonic_ns()
    yield
    out.span(sink.span(out.label(b"task", None, name), start, time.monotonic_ns()))


def stall_in_tasks():
    def load(name):
        with task(name):
            time.sleep(0.3)

    context = current_context()
    for frame in range(70):
        with task(b"update"):
            with task(b"steady"):
                time.sleep(0.002)
            if frame == 15:
                load(b"inner")
        if frame == 30:
            on_new_thread(lambda: load(b"worker"))
        if frame == 45:
            time.sleep(0.3)
        if frame == 52:
            with task(b"early"):
                context.swap()
                time.sleep(0.3)
        else:
            context.swap()


@pytest.mark.parametrize("frame, name, ending", [
    (53, "early", " ms"),
    (15, "inner", " ms"), (30, "worker", " ms on another thread"), (45, None, " ms"),
])
def test_a_stutter_names_the_innermost_task_that_filled_it(db, frame, name, ending):
    record(db, stall_in_tasks, env={"GLPERFMON_BACKENDS": sink.LIBRARY})
    [stutter] = [each for each in synthetic.report(db)["stutters"]
                 if each["frame"] <= frame <= each["last_frame"] and not each["judder"]]

    assert stutter["task"] == name and stutter["evidence"].endswith(ending)
    assert (f"; the task '{name}' ran for " in stutter["evidence"]) == bool(name)
