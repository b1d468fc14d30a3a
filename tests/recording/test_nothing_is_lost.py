# SPDX-License-Identifier: MIT
"""Programs and commands that die, disks that fill, and files that were there before."""

import os
import pty
import resource
import select
import signal
import shutil
import sqlite3
import subprocess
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
    recording = record(db, end_by, how, status=status if status < 128 else 128 - status)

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


@pytest.mark.parametrize("exists", [False, True])
def test_of_two_that_start_together_one_is_refused(db, exists):
    for _ in range(10):
        db.write_text("earlier") if exists else db.unlink(missing_ok=True)
        pair = [subprocess.Popen([*recorder(db), "cat"], stdin=subprocess.PIPE, text=True,
                                 stderr=subprocess.PIPE, env=build.environment()) for _ in "ab"]
        assert select.select([process.stderr for process in pair], [], [], 20)[0]
        errors = "".join(process.communicate()[1] for process in pair)

        assert sorted(process.returncode for process in pair) == [0, 2]
        assert "another glperfmon" in errors and Recording(db).properties()["status"] == 0
        assert [path.read_text() for path in db.parent.glob("test.db?*")] == ["earlier"] * exists


def test_failed_launches_do_not_push_a_good_recording_out(db):
    record(db, run_ramp, 3)
    for _ in range(3):
        build.run(*recorder(db), "false", status=1)

    assert Recording(db).properties()["status"] == 1
    assert len(Recording(db.with_name("test.db.old")).frames("frame")) == 3


@pytest.mark.parametrize("status", [0, 1])
def test_a_recording_without_frames_is_kept_unless_its_program_failed(db, status):
    record(db, run_ramp, 0, wrapper=("sh", "-c", f'"$@"; exit {status}', "-"), status=status)
    build.run(*recorder(db), "true")
    assert db.with_name("test.db.old").exists() == (status == 0)


GOOD = build.SOURCE / "tests/formats/1.db"
WRITERS = {
    "stat": lambda out: ("stat", "--json", "-o", out, "true"),
    "export": lambda out: ("export", GOOD, "-f", "csv", "-o", out),
    "report": lambda out: ("report", "--html", out, GOOD),
}


@pytest.fixture(params=WRITERS)
def write_to(request):
    return WRITERS[request.param]


@pytest.mark.parametrize("name", ["test.db", "link", "test.db-wal"])
def test_no_output_overwrites_a_recording(db, write_to, name):
    shutil.copy(GOOD, db)
    db.with_name("link").symlink_to(db)

    assert "will not overwrite" in build.glperfmon(*write_to(db.with_name(name)), status=2).stderr
    assert db.read_bytes() == GOOD.read_bytes() and len(os.listdir(db.parent)) == 2


@pytest.mark.parametrize("name, fd", [("-", 1), ("/dev/stdout", 1), ("log", 1), ("/dev/stderr", 2),
                                      ("/dev/fd/7", 7)])
def test_an_output_that_the_shell_has_opened_is_added_to(tmp_path, write_to, name, fd):
    script = f'echo before > log; {{ "$@"; echo after >&{fd}; }} {fd}>> log'
    build.run("sh", "-c", script, "-", build.GLPERFMON, *write_to(name), cwd=tmp_path)

    text = (tmp_path / "log").read_text()
    assert text.startswith("before\n") and text.endswith("after\n") and len(text) > 200
    assert os.listdir(tmp_path) == ["log"]


def test_an_output_that_cannot_be_written_is_a_failure(write_to):
    assert "No space left" in build.glperfmon(*write_to("/dev/full"), status=2).stderr


def test_a_link_to_a_new_output_stays_a_link(tmp_path, write_to):
    (tmp_path / "link").symlink_to("new")
    build.glperfmon(*write_to(tmp_path / "link"))
    assert (tmp_path / "link").is_symlink() and (tmp_path / "new").stat().st_size > 200


def test_a_summary_whose_folder_has_gone_is_printed_instead(tmp_path):
    (tmp_path / "gone").mkdir()
    result = build.glperfmon("stat", "--json", "-o", "gone/out", "rmdir", "gone", cwd=tmp_path,
                             status=2)
    assert "cannot write gone/out" in result.stderr and '"frames"' in result.stderr


def test_a_recording_goes_to_standard_output_without_what_the_program_prints(db):
    result = build.run("sh", "-c", '"$@" | cat > test.db', "-", *recorder("-"),
                       "sh", "-c", 'echo hello; "$@"', "-", *client.command(run_ramp, 3),
                       env=client.environment({"TMPDIR": db.parent}), cwd=db.parent)

    assert "hello" in result.stderr and len(Recording(db).frames("frame")) == 3
    assert os.listdir(db.parent) == [db.name]


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_when_the_file_cannot_grow_the_program_runs_on_and_the_file_opens(db):
    with client.start(swap_on_request, under=recorder(db, "-e", "cpu,api"),
                      preexec_fn=limit_files_to(600_000)) as process:
        for _ in range(60):
            request_swaps(process, 300)
            time.sleep(0.02)
        errors = process.communicate()[1]

    assert process.returncode == 2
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
