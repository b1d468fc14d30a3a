# SPDX-License-Identifier: MIT
"""Recordings with chosen numbers, in the tables that the real recorder makes."""

import contextlib
import functools
import json
import sqlite3
import tempfile
from pathlib import Path

from support import build
from support.contexts import current_context
from support.recording import record

MS = 1_000_000
HOSTILE = (b'</script><!--<script>window.injected=1</script><img src=x onerror="window.injected=1">'
           b"\x1b[2J\n\x9b\xc2\x9b\xff%s")


def swap_once():
    current_context().swap()


@functools.cache
def _template(counters):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "template.db")
        record(path, swap_once, options=["-e", counters] if counters else [])
        edit(path, "DELETE FROM frames; DELETE FROM other_work")
        return path.read_bytes()


@contextlib.contextmanager
def opened(path):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        yield db


def edit(path, sql):
    with opened(path) as db:
        db.executescript(sql)


def frame(ms=10, **counters):
    """Times are in ms. The thread works all the time, unless `off_cpu_time` says otherwise."""
    thread_time = ms - counters.get("off_cpu_time", 0)
    values = {"duration": round(ms * MS), "thread-time": round(thread_time * MS)}
    for name, value in counters.items():
        is_time = name.endswith("_time") and value is not None
        values[name.replace("_", "-")] = round(value * MS) if is_time else value
    return values


def run_of(name, frame, cpu=1, gpu=None, draws=1):
    return name, frame, round(cpu * MS), gpu and round(gpu * MS), draws


def write(path, frames, passes=(), counters=None, startup=frame(500)):
    """`frames` follow frame 0. Each is a frame() or its ms, and counters not given are 0."""
    path.write_bytes(_template(counters))
    with opened(path) as db:
        columns = [row[1] for row in db.execute("PRAGMA table_info(frames)")]
        rows = [{"context": 1, "window": 1, "frame": number,
                 **(each if isinstance(each, dict) else frame(each))}
                for number, each in enumerate([startup, *frames]) if each is not None]
        db.executemany(f"INSERT INTO frames VALUES ({','.join('?' * len(columns))})",
                       ([row.get(column, 0) for column in columns] for row in rows))
        db.executemany("INSERT INTO passes (context, pass, name, frame, duration, gpu_time, draws)"
                       " VALUES (1, ?, CAST(? AS TEXT), ?, ?, ?, ?)",
                       ((number, *run) for number, run in enumerate(passes)))
        db.execute("UPDATE passes SET cpu_time = duration")
    return path


def timed(path, frames, passes=(), **options):
    """The same, with a time for each frame and pass. The frames follow each other without gaps."""
    edit(write(path, frames, passes, **options), """
        UPDATE frames SET time = so_far - duration FROM (SELECT frame number,
            sum(duration) OVER (ORDER BY frame) so_far FROM frames) WHERE frame = number;
        UPDATE passes SET time = 1 + (SELECT time FROM frames f
                                      WHERE f.window = 1 AND frame = passes.frame)""")
    return path


def write_long(path, num_frames, passes_per_frame=0, stutter_every=1009):
    """A 60 Hz game with the default counters and some noise in each, and uploads that stutter."""
    def noise(size, salt):
        return f"((n * n % 1000003 + {salt}) * 7919 % {size})"

    stall = f"(n % {stutter_every} = {stutter_every - 1}) * (40000000 + n % 89 * 500000)"
    duration = f"16000000 + {noise(1300000, 0)} + {stall}"
    chosen = {"context": 1, "window": 1, "frame": "n", "time": "n * 16700000", "probe": "NULL",
              "duration": duration, "wall-time": duration, "upload-time": f"200000 + {stall}"}
    numbers = "WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s LIMIT {}) "

    write(path, [], startup=None)
    with opened(path) as db:
        values = [chosen.get(name, f"2000000 + {noise(900000, i)}" if name.endswith("time")
                             else f"200 + {noise(90, i)}")
                  for i, name, *_ in db.execute("PRAGMA table_info(frames)").fetchall()]
        db.execute(numbers.format(num_frames)
                   + f"INSERT INTO frames SELECT {', '.join(map(str, values))} FROM s")
        db.execute(numbers.format(num_frames * passes_per_frame)
                   + "INSERT INTO passes (context, pass, tid, time, duration, frame, depth, name,"
                   f" gpu_time, draws, vertices) SELECT 1, n, 4000, n * 16700000 / :each,"
                   f" {noise(900000, 1)}, n / :each, 0, 'render pass ' || (n % :each),"
                   f" {noise(3000000, 2)}, 80, 90000 FROM s",
                   {"each": passes_per_frame})
        db.execute("UPDATE passes SET cpu_time = duration")
    return path


def report(path):
    return json.loads(build.glperfmon("report", path, "--json").stdout)


def causes(path):
    return {stutter["frame"]: stutter["cause"] for stutter in report(path)["stutters"]}


def diff(*arguments, **options):
    return json.loads(build.glperfmon("diff", "--json", *arguments, **options).stdout)
