# SPDX-License-Identifier: MIT
"""Programs and commands that die, disks that fill, and files that were there before."""

import os
import pty
import resource
import select
import signal
import sqlite3
import time

import pytest

from recording.programs import ramp, request_swaps, run_ramp, swap_on_request
from support import build, client
from support.recording import Recording, record, recorder


def end_by(how):
    ramp(10)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if how == "_exit":
        os._exit(3)
    os.kill(os.getpid(), getattr(signal, how))


@pytest.mark.parametrize("how, status", [("_exit", 3), ("SIGABRT", 134), ("SIGKILL", 137)])
def test_every_frame_survives_the_programs_end(db, how, status):
    recording = record(db, end_by, how, status=status)

    assert recording.frames("draw-calls") == [1, *range(1, 10)]
    assert recording.properties()["status"] == status
    assert os.listdir(db.parent) == [db.name]


def wait_for_frames(db, count):
    deadline = time.monotonic() + 60
    while len(Recording(db).frames("frame")) < count:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kill_the_command(db):
    """Leaves a recording of 50 frames with its log beside it."""
    with client.start(swap_on_request, under=recorder(db, "-e", "api")) as process:
        request_swaps(process, 50)
        wait_for_frames(db, 50)
        process.kill()
        process.wait()
        request_swaps(process, 5000)


def test_when_the_command_is_killed_the_program_runs_on_and_the_file_opens(db):
    kill_the_command(db)

    assert len(Recording(db).export("csv").splitlines()) == 51
    assert "status" not in Recording(db).properties()


def test_an_earlier_recording_is_kept_whole_with_its_journal_folded_in(db):
    old = db.with_name("test.db.old")
    kill_the_command(db)
    assert db.with_name("test.db-wal").stat().st_size > 0
    old.write_text("older")
    db.with_name("test.db.old-wal").write_text("stale")

    record(db, run_ramp, 3)

    assert sorted(os.listdir(db.parent)) == [db.name, old.name]
    assert [len(Recording(path).frames("frame")) for path in (db, old)] == [3, 50]


@pytest.mark.parametrize("options, program, status", [
    ([], "no-such-program", 127), ([], "/dev/null", 126), (["-e", "nonesuch"], "true", 2),
    (["--delay", "soon"], "true", 2),
])
def test_a_run_that_never_starts_leaves_it_untouched(db, options, program, status):
    db.write_text("precious")
    build.run(*recorder(db, *options), program, status=status)
    assert (os.listdir(db.parent), db.read_text()) == ([db.name], "precious")


def test_a_stat_that_never_starts_neither_empties_a_summary_nor_makes_one(tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.write_text("precious")
    for path in old, new:
        build.glperfmon("stat", "-o", path, "--", "no-such-program", status=127)
    assert (os.listdir(tmp_path), old.read_text()) == ([old.name], "precious")


@pytest.mark.parametrize("name, cause", [
    ("missing/x.db", "No such file"), (".", "not a regular file"),
    ("/dev/null", "not a regular file"),
    ("", "No such file"),
])
def test_a_place_that_cannot_take_a_recording_is_refused_before_the_start(tmp_path, name, cause):
    result = build.run(*recorder(name), "touch", "started", cwd=tmp_path, status=2)
    assert cause in result.stderr and os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", [None, ":memory:", "file:x?mode=memory", "it's \"a\" file"])
def test_the_default_name_and_odd_ones(tmp_path, name):
    options = ["-o", name] if name else []
    build.glperfmon("record", *options, *client.command(run_ramp, 2), cwd=tmp_path,
                    env=client.environment())

    assert os.listdir(tmp_path) == [name or "glperfmon.db"]
    csv = build.glperfmon("export", "-f", "csv", name or "glperfmon.db", cwd=tmp_path).stdout
    assert len(csv.splitlines()) == 3


def test_a_file_that_is_being_recorded_is_not_taken_over(db):
    with client.start(swap_on_request, under=recorder(db)) as process:
        request_swaps(process, 1)
        assert "another glperfmon" in build.run(*recorder(db), "true", status=2).stderr


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_when_the_file_cannot_grow_the_program_runs_on_and_the_file_opens(db):
    with client.start(swap_on_request, under=recorder(db, "-e", "cpu,api"),
                      preexec_fn=limit_files_to(600_000)) as process:
        for _ in range(60):
            request_swaps(process, 300)
            time.sleep(0.02)
        errors = process.communicate()[1]

    assert process.returncode == 0
    assert "the recording stops here" in errors and f"{db} is incomplete" in errors
    assert Recording(db).column("PRAGMA integrity_check") == ["ok"]
    assert 300 <= len(Recording(db).export("csv").splitlines()) < 18000


def test_a_full_buffer_drops_and_counts_and_never_blocks(db):
    # Shared memory is a file too, so this leaves it about 30 chunks.
    with client.start(swap_on_request, under=recorder(db, "-e", "api"),
                      preexec_fn=limit_files_to(1 << 20)) as process:
        request_swaps(process, 1)
        process.send_signal(signal.SIGSTOP)
        request_swaps(process, 10000)
        process.send_signal(signal.SIGCONT)
        wait_for_frames(db, 2000)
        time.sleep(0.3)
        request_swaps(process, 1)
        errors = process.communicate()[1]

    numbers, dropped = Recording(db).frames("frame"), Recording(db).properties()["dropped"]
    assert dropped > 0 and len(numbers) + dropped == 10002 and numbers[-1] == 10001
    assert f"{dropped:,} records were dropped" in errors


def test_a_query_that_is_open_at_the_end_costs_nothing(db):
    with client.start(swap_on_request, under=recorder(db)) as process:
        request_swaps(process, 5)
        wait_for_frames(db, 5)
        reader = sqlite3.connect(db, isolation_level=None)
        reader.executescript("BEGIN; SELECT count(*) FROM frames")
        request_swaps(process, 5)
        process.communicate()
    reader.close()

    assert len(Recording(db).frames("frame")) == 10


def read_until(terminal, text):
    """A terminal delivers in pieces, even after the writer has ended."""
    shown = b""
    while text not in shown:
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 1000)
    return shown


def test_a_terminal_gets_a_status_line_that_is_gone_at_the_end(db):
    terminal, ours = pty.openpty()
    name = os.ttyname(ours)
    with client.start(swap_on_request, under=recorder(db), stderr=ours, start_new_session=True,
                      preexec_fn=lambda: os.close(os.open(name, os.O_RDWR))) as process:
        request_swaps(process, 1234)
        shown = read_until(terminal, b"1,234 frames")
        process.communicate()

    assert b"\r\x1b[Kglperfmon: recorded 1,234" in shown + read_until(terminal, b"\n")
    os.close(terminal)
    os.close(ours)
