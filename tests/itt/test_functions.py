# SPDX-License-Identifier: MIT
"""What each function becomes, for a client of 2010 and for one built on the real static part."""

import json
import re

import pytest

from itt.collector import points, record_program, totals
from support import build

PAUSE = 2_000_000


@pytest.fixture(scope="module", params=["by name", "static part"])
def of_2010(request, compile_client, tmp_path_factory):
    program = compile_client("scenes_2010.c", on_static_part=request.param == "static part")
    recording, output = record_program(tmp_path_factory.mktemp("old") / "test.db", program)
    recording.output = output
    return recording


def spans(recording, category, columns=f"duration >= {PAUSE}"):
    return recording.rows(f"""SELECT domain, name, {columns} FROM named_spans
                              WHERE category GLOB '{category}' ORDER BY time""")


def test_waits_have_the_objects_name_and_add_up(of_2010):
    names = [("mutex", "plain"), ("spin", "fast"), ("barrier", "legacy"), ("", "(unnamed)")]

    assert spans(of_2010, "lock-wait", f"duration >= {PAUSE}, args") == [
        (*name, 1, arguments) for name in names for arguments in (None, '{"cancelled":1}')]
    assert [totals(of_2010)["sync-wait-time"]] == of_2010.column(
        "SELECT sum(total) FROM span_ranking WHERE category = 'lock-wait'")


def test_models_are_spans_unless_disabled(of_2010):
    assert spans(of_2010, "model-*", f"category, duration >= {PAUSE}") == [
        ("", "site", "model-site", 1), ("", "chunk", "model-task", 1),
        ("spin", "fast", "model-lock", 1)]


def test_heap_calls_have_their_bytes(of_2010):
    assert spans(of_2010, "heap", "value") == [
        *(("pools", "pool_alloc", size) for size in (100, None, 250, None)),
        ("", "internal access", None)]


def test_frames_events_and_marks(of_2010):
    assert spans(of_2010, "frame") + spans(of_2010, "event") + spans(of_2010, "mark") == [
        ("game", "game", 1), ("", "load", 1), ("", "phase", 1), ("", "phase", 1)]
    assert points(of_2010, "instants", ", args") == [
        ("load", None), ("phase", '{"parameter":"own"}'), ("phase", '{"parameter":"shared"}')]


def test_a_counter_runs_on_in_a_pause_and_starts_again_once_destroyed(of_2010):
    assert points(of_2010, "samples", ", value", "domain = 'game'") == [
        ("enemies", 1), ("enemies", 111), ("enemies", 1)]


def test_stitching_joins_two_named_threads(of_2010):
    assert of_2010.rows("""SELECT a.name, b.name FROM flows JOIN tracks a ON a.id = track
                           JOIN tracks b ON b.id = end_track""") == [("main", "worker")]
    assert spans(of_2010, "callee", f"track, duration >= {PAUSE}") == [("", "callee", "worker", 1)]


def test_counts_leave_out_pauses_and_ignored_threads(of_2010):
    assert {**totals(of_2010), "sync-wait-time": None} == {
        "frames": 1, "sync-wait-time": None, "sync-acquires": 5, "sync-releases": 5,
        "heap-bytes": 350, "heap-allocations": 2, "heap-frees": 1, "memory-accesses": 3,
        "model-notes": 6}
    assert of_2010.properties()["dropped"] == 0


def test_state_calls_return_what_was_there(of_2010):
    assert of_2010.output.splitlines() == [
        "bad handle -1", "state 0 5", "thread mode 1 2", "object mode 1 2", "ITT-API-Version"]


@pytest.fixture(scope="module")
def today(compile_client, tmp_path_factory):
    program = compile_client("scenes_today.c", "-rdynamic", on_static_part=True)
    # The static part leaves some members of its handles unset, so they must not happen to be 0.
    return record_program(tmp_path_factory.mktemp("today") / "test.db", program,
                          env={"MALLOC_PERTURB_": 85})[0]


def test_tasks_nest_and_overlap_with_their_metadata(today):
    rows = today.rows(f"""SELECT category, name, args FROM named_spans
                          WHERE domain = 'game' AND duration >= {PAUSE} ORDER BY time""")

    assert [(category, name, json.loads(args or "{}")) for category, name, args in rows] == [
        ("task-group", "group", {}),
        ("task", "outer", {"size[0]": 640, "size[1]": 480, "ratio": 0.5}),
        ("task", "exported_function", {"delta": -5, "file": "a.png"}),
        ("task", "download", {"bytes": 2**64 - 1}),
        ("region", "region", {}),
        ("frame", "game", {})]
    assert points(today, "instants", ", category, args", "domain = 'game'") == [
        ("group", "task-group", None), ("level", "metadata", '{"level":"cave"}'),
        ("marker", "marker", '{"scope":"global"}')]


def test_flows_join_the_starts_of_what_they_relate(today):
    def around(column):
        return f"""(SELECT name FROM named_spans WHERE domain = 'game' AND time <= flows.{column}
                    ORDER BY time DESC LIMIT 1)"""

    assert points(today, "flows", f", {around('time')}, {around('end_time')}",
                  "domain = 'game'") == [
        ("parent", "group", "outer"), ("is-continued-by", "exported_function", "download"),
        ("is-dependent-on", "download", "region")]


def test_times_on_another_clock_are_exact(today):
    [start] = today.column("SELECT time FROM named_spans WHERE name = 'pass'")
    time, of_gpu = f", (time - {start}) / 1e3", "domain = 'gpu' AND category != 'task-group'"
    first, by_function, overlapped, slow = spans(today, "task", f"duration / 1e3 {time}")[3:]

    assert (first, overlapped) == (("gpu", "pass", 100, 0), ("gpu", "copy", 110, 40))
    assert re.fullmatch(r"scenes_today\+0x\w+", by_function[1]) and by_function[2:] == (20, 10)
    assert slow[1:3] == ("slow", 3000)
    assert points(today, "instants", time, of_gpu) == [("vblank", 200)]
    assert points(today, "samples", f", value {time}", of_gpu) == [("depth", 9, 300)]
    assert points(today, "flows", f"{time}, (end_time - {start}) / 1e3", of_gpu) == [
        ("is-child-of", 0, 15), ("is-sibling-of", 2, 40)]
    assert spans(today, "frame", "duration")[1] == ("submitted", "submitted", 12345)


def test_counters_of_each_kind(today):
    assert points(today, "samples", ", value", "domain IN ('game', 'itt')") == [
        ("items", 1), ("items", 11), ("items", 10), ("items", 6),
        ("balance", -7), ("balance", -8), ("balance", -10), ("load", 0.25)]


def test_totals_count_nested_time_once_and_the_ignored_calls(today):
    [time] = today.column("""SELECT sum(duration) FROM named_spans
                             WHERE name IN ('outer', 'download', 'pass', 'copy', 'slow')""")

    assert totals(today) == {
        "tasks": 7, "task-time": time, "frames": 2, "markers": 2, "ignored-calls": 3}
    assert today.properties()["dropped"] == 0


@pytest.mark.parametrize("function, message", [
    ('name="pause"', "every ITT function has 'call'"),
    ('name="pause" call="f()" exported-as="paus"', "exported as an unknown function 'paus'"),
])
def test_the_generator_refuses_an_incomplete_function(tmp_path, function, message):
    xml = tmp_path / "itt.xml"
    xml.write_text(f'<OpenGLAPI prefix="itt"><category name="all">\n<function {function}/>'
                   "</category></OpenGLAPI>")
    result = build.run(build.BUILD / "gen/glperfmon-gen", "itt", xml, "-o", tmp_path, status=2)

    assert f"{xml}:2" in result.stderr and message in result.stderr


def test_the_manual_names_every_function():
    names = re.findall(r'<function name="(\w+?)(?:_ex|_2010)?"',
                       (build.SOURCE / "xml/api/itt.xml").read_text())

    assert set(names) <= set(re.findall(r"`(\w+)`", (build.SOURCE / "docs/itt.md").read_text()))
