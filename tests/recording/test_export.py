# SPDX-License-Identifier: MIT
import csv
import ctypes as c
import io
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from recording.programs import ramp, run_ramp
from report.synthetic import frame, write
from support import build, scene
from support.gl import gl
from support.recording import Recording, record
from support.scene import debug_group

HOSTILE = b'"},\\\n\x1b[2J</script>\xff\xc3\xa9'


def edit(path, sql):
    with sqlite3.connect(path) as db:
        db.executescript(sql)
    db.close()


def test_csv_has_a_row_for_each_frame(db):
    recording = record(db, run_ramp, 3, options=["-e", "draw-calls,ia-vertices,vertices-per-draw"])
    edit(db, 'UPDATE frames SET "ia-vertices" = NULL, "vertices-per-draw" = 0.1 WHERE frame = 1')
    [pid], times = recording.column("SELECT pid FROM processes"), recording.frames("time")
    durations = recording.frames("duration")

    assert recording.export("csv") == (
        "pid,context,frame,time,draw-calls,ia-vertices,vertices-per-draw,duration,window\n"
        + "".join(f"{pid},1,{n},{times[n]},{values},{durations[n]},1\n"
                  for n, values in enumerate(["1,3,3", "1,,0.1", "2,6,3"])))


@pytest.mark.parametrize("name, heading", [
    ("=cmd()", "'=cmd()"), (" @x", "' @x"), ('a,"b"', 'a,"b"'), ("a\nb\x1b", "a?b?"),
])
def test_a_counters_name_stays_text_in_a_spreadsheet(db, name, heading):
    recording = record(db, run_ramp, 1, options=["-e", "frames"])
    quoted = name.replace('"', '""')
    edit(db, f"""ALTER TABLE frames RENAME frames TO "{quoted}";
                 UPDATE counters SET name = '{name}', column_name = '{name}'""")

    assert next(csv.reader(io.StringIO(recording.export("csv"))))[4:-2] == [heading]


def draw_tangled_passes():
    c.CDLL(None).prctl(15, b"main")
    context = ramp(1)
    with debug_group(b"outer"):
        with debug_group(HOSTILE):
            scene.draw(2)
        context.swap()
    with debug_group(b"first"):
        gl.PushGroupMarkerEXT(0, b"overlapping")
    gl.PopGroupMarkerEXT()
    context.swap()
    gl.Finish()


def test_the_trace_has_each_span_once_with_its_true_time(db):
    recording = record(db, draw_tangled_passes, options=["-e", "draw-calls,ia-vertices"])
    events = recording.trace_events()

    def of_phase(phase):
        return [event for event in events if event["ph"] == phase]

    spans = [(e["name"], round(e["ts"] * 1000), round(e["dur"] * 1000)) for e in of_phase("X")]
    [begin], [end] = of_phase("b"), of_phase("e")
    spans.append((begin["name"], round(begin["ts"] * 1000),
                  round((end["ts"] - begin["ts"]) * 1000)))

    assert spans == recording.rows(
        "SELECT 'frame', time, duration FROM frames"
        " UNION ALL SELECT name, time, duration FROM passes")
    assert spans[4][0] == HOSTILE.decode(errors="replace")
    assert of_phase("X")[4]["args"]["vertices"] == 6
    assert [e["args"]["value"] for e in of_phase("C") if e["name"] == "ia-vertices"] == [3, 6, 0]
    assert "main" in [e["args"]["name"] for e in of_phase("M") if e["name"] == "thread_name"]


def test_a_counter_is_written_when_it_changes_in_its_window(db):
    write(db, [frame(draw_calls=count) for count in (5, 5, None, 5, 7, 7, 7, 7)], startup=None)
    edit(db, """INSERT INTO windows (id, process) VALUES (2, 1);
                UPDATE frames SET time = frame * 1000, window = iif(frame > 6, 2, 1)""")

    assert [(e["id"], e["ts"], e["args"]["value"]) for e in Recording(db).trace_events()
            if e["name"] == "draw-calls"] == [(1, 1, 5), (1, 5, 7), (2, 7, 7)]
    assert build.glperfmon("export", db, "-f", "csv", "--window", 2).stdout.count("\n") == 3


def test_stutters_and_marks_are_in_the_trace_and_in_csv(db):
    frames = [frame(10)] * 100
    frames[29], frames[69] = frame(50, off_cpu_time=40), frame(94, shader_time=84)
    recording = Recording(write(db, frames))
    edit(db, """UPDATE frames SET time = frame * 100000000;
                INSERT INTO marks VALUES (5000, '=boss, "at last"')""")
    events = recording.trace_events()
    rows = csv.DictReader(io.StringIO(recording.export("stutters")))

    assert [(e["name"], e["ts"], e["dur"], e["args"]["frame"]) for e in events
            if e.get("cat") == "stutter"] == [("off-cpu", 3e6, 50e3, 30), ("shader", 7e6, 94e3, 70)]
    assert [(row["frame"], row["duration"], row["cause"]) for row in rows] == [
        ("30", "50000000", "off-cpu"), ("70", "94000000", "shader")]
    assert [(e["name"], e["ts"]) for e in events if e.get("cat") == "mark"] == [
        ('=boss, "at last"', 5)]
    assert recording.export("marks") == 'time,name\n5000,"\'=boss, ""at last"""\n'


def test_no_frame_overlaps_the_next_when_a_reader_adds_its_times(db):
    frames = [e for e in record(db, run_ramp, 60).trace_events() if e["name"] == "frame"]

    assert all(a["ts"] + a["dur"] <= b["ts"] for a, b in zip(frames, frames[1:]))


def test_an_independent_reader_accepts_the_trace(db):
    recording, trace = record(db, draw_tangled_passes), db.with_suffix(".json")
    build.glperfmon("export", db, "--format", "trace", "-o", trace)
    reader = [Path(__file__).with_name("read_trace.mjs"),
              build.BUILD / "node_modules/@paulirish/trace_engine"]

    result = build.run("env", "-u", "LD_PRELOAD", "node", *reader, trace)
    threads = json.loads(result.stdout)

    assert result.stderr == ""
    assert [round(length * 1000) for _, length, _ in threads["main: window 1 frames"]] == (
        recording.frames("duration"))
    assert [(name, len(children)) for name, _, children in threads["main: context 1 passes"]] == [
        ("outer", 1), ("first", 0)]


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    return record(tmp_path_factory.mktemp("good") / "good.db", run_ramp, 60).path


def cut_to(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


@pytest.mark.parametrize("damage, cause", [
    (Path.unlink, "No such file"),
    (lambda path: (path.unlink(), path.mkdir()), "is not a regular file"),
    (cut_to(0), "is empty"),
    (cut_to(50), "is cut short"),
    (cut_to(-1), "is cut short"),
    (cut_to(-4096), "is cut short"),
    (lambda path: path.write_text("pid,context\n" * 99), "is not a glperfmon recording"),
    (lambda path: edit(path, "PRAGMA application_id = 7"), "is not a glperfmon recording"),
    (lambda path: edit(path, "PRAGMA user_version = 99"), "has format 99, which is newer"),
    (lambda path: edit(path, "DROP TABLE counters"), "is damaged: no such table"),
    (lambda path: edit(path, "DROP TABLE counters; CREATE VIEW counters AS WITH RECURSIVE n"
                             " AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n"),
     "is damaged"),
])
def test_a_bad_file_gets_status_2_and_its_cause(good, db, damage, cause):
    shutil.copy(good, db)
    damage(db)
    out = db.with_name("out.csv")

    result = build.glperfmon("export", db, "--format", "csv", "-o", out, status=2)
    assert cause in result.stderr and result.stderr.count("\n") == 1 and not out.exists()


def test_export_never_overwrites_its_input_and_notices_a_full_disk(good):
    assert "will not overwrite" in build.glperfmon(
        "export", good, "-f", "csv", "-o", good, status=2).stderr
    assert "No space left" in build.glperfmon(
        "export", good, "-f", "trace", "-o", "/dev/full", status=2).stderr
    assert len(Recording(good).frames("frame")) == 60
