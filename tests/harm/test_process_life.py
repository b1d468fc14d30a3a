# SPDX-License-Identifier: MIT
"""Programs that fork, exec, daemonise, close descriptors, or die at any moment."""

import ctypes as c
import fcntl
import os
import random
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

from clients import programs
from recording.programs import ramp, request_swaps, run_ramp, swap_on_request
from support import build, client, scene
from support.gl import gl
from support.perfmon import measure
from support.recording import Recording, record, recorder


def draw_until_told():
    context = ramp(1)
    threading.Thread(
        target=lambda: (sys.stdin.read(), print("alive", flush=True), os._exit(0))).start()
    print(os.getpid(), flush=True)
    while True:
        with scene.debug_group(b"pass"):
            scene.draw()
        context.swap()


@pytest.mark.parametrize("victim", ["program", "command"])
@pytest.mark.parametrize("seed", range(40 if build.THOROUGH else 3))
def test_a_kill_at_a_random_moment(tmp_path, victim, seed):
    db = tmp_path / "test.db"
    with client.start(draw_until_told, under=recorder(db)) as process:
        pid = int(process.stdout.readline())
        time.sleep(random.Random(seed).uniform(0, 0.4))
        os.kill(pid if victim == "program" else process.pid, signal.SIGKILL)
        process.wait()
        assert process.communicate()[0] == ("" if victim == "program" else "alive\n")

    recording = Recording(db)
    numbers = recording.frames("frame")
    assert recording.column("PRAGMA integrity_check") == ["ok"]
    assert numbers == list(range(len(numbers))) and (numbers or victim == "command")
    assert len(recording.export("csv").splitlines()) == len(numbers) + 1


def exec_another():
    ramp(2)
    os.execv(sys.executable, client.command(run_ramp, 3))


def test_exec_starts_a_new_process_with_the_same_pid(tmp_path):
    recording = record(tmp_path / "test.db", exec_another)

    assert recording.frames("context") == [1, 1, 2, 2, 2]
    assert recording.rows("SELECT count(*), count(DISTINCT pid) FROM processes") == [(2, 1)]


def fork_while_rendering():
    def render():
        while True:
            context = ramp(2)
            context.release()
            context.destroy()
            destroyed.append(context)

    forks, destroyed = c.CDLL(build.BUILD / "tests/harm/libforks.so"), []
    ramp(1)
    threading.Thread(target=render, daemon=True).start()
    for _ in range(100):
        assert forks.fork_and_wait() == 0
    while len(destroyed) < 10:
        assert forks.fork_and_wait() == 0
    os._exit(0)


def test_forks_while_another_thread_makes_contexts(tmp_path):
    recording = record(tmp_path / "test.db", fork_while_rendering)
    assert recording.properties()["dropped"] == 0 and len(recording.frames("frame")) > 20


def daemonise(sign):
    if os.fork():
        return
    os.setsid()
    os.closerange(0, 1024)
    command = int(os.environ["GLPERFMON_SESSION"].split("/")[2])
    while Path(f"/proc/{command}").exists():
        time.sleep(0.01)

    ramp(2)
    Path(f"{sign}.part").write_text(str(measure(scene.draw, "draw-calls")))
    Path(f"{sign}.part").rename(sign)
    os._exit(0)


def test_a_daemon_outlives_the_command_and_keeps_the_extension(tmp_path):
    sign = tmp_path / "sign"
    recording = record(tmp_path / "test.db", daemonise, str(sign))

    deadline = time.monotonic() + 60
    while not sign.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert (sign.read_text(), recording.frames("frame")) == ("{'draw-calls': 1}", [])


def close_every_descriptor():
    context = ramp(2)
    os.closerange(3, 1024)
    with open(__file__, "rb") as file:
        for _ in range(3):
            time.sleep(0.002)
            context.swap()
        context.release()
        context.destroy()
        assert file.tell() == 0 and file.read(1) == b"#"


def test_closing_our_descriptors_costs_nothing(tmp_path):
    memory = record(tmp_path / "test.db", close_every_descriptor).frames("resident-memory")
    assert len(memory) == 5 and min(memory) > 1 << 20


def provoke_a_message(pipe_is):
    reader, writer = os.pipe()
    if pipe_is == "broken":
        os.close(reader)
    elif pipe_is == "full":
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
    os.dup2(writer, 2)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)

    ramp(1)
    assert measure(scene.draw, "draw-calls") == {"draw-calls": 1}
    return pipe_is != "broken" and b"no-such-plugin" in os.read(reader, 1 << 20)


@pytest.mark.parametrize("pipe_is", ["sound", "broken", "full"])
def test_a_message_of_ours_neither_kills_nor_blocks_the_program(pipe_is):
    was_told = client.call(provoke_a_message, pipe_is, env={"GLPERFMON_BACKENDS": "no-such-plugin"})
    assert was_told == (pipe_is == "sound")


def exit_while_others_render():
    """With no EGL call in the loop: one made during exit crashes libglvnd in a plain run too."""
    def frame():
        with scene.debug_group(b"pass"):
            gl.Clear(0)
        gl.Flush()

    def render():
        ramp(1)
        frame()
        started.release()
        while True:
            frame()

    started = threading.Semaphore(0)
    for _ in range(3):
        threading.Thread(target=render, daemon=True).start()
        started.acquire()
    c.CDLL(None).exit(5)


@pytest.mark.parametrize("attempt", range(20 if build.THOROUGH else 2))
def test_exit_while_other_threads_render(tmp_path, attempt):
    recording = record(tmp_path / "test.db", exit_while_others_render, status=5,
                       options=("--frame-on", "flush"))
    assert set(recording.frames("context")) == {1, 2, 3}


@pytest.mark.parametrize("name", ["dlopen-glx", "dlopen-egl"])
def test_unloading_and_reloading_gl(tmp_path, name):
    programs.run(name, "twice", under=recorder(tmp_path / "test.db"))
    assert Recording(tmp_path / "test.db").frames("draw-calls") == programs.DRAWS * 2


def test_shared_memory_is_private_and_nothing_is_left(tmp_path):
    before = set(os.listdir("/dev/shm"))
    with client.start(swap_on_request, under=(build.GLPERFMON, "stat", "--"),
                      env={"TMPDIR": tmp_path, "SQLITE_TMPDIR": tmp_path}) as process:
        request_swaps(process, 50_000)
        descriptors = Path(f"/proc/{process.pid}/fd")
        files = [fd for fd in descriptors.iterdir() if int(fd.name) > 2 and fd.is_file()]

        assert descriptors.stat().st_mode & 0o077 == 0
        assert files and all(os.readlink(fd).endswith("(deleted)") for fd in files)
        process.kill()
        process.communicate()
    assert (os.listdir(tmp_path), set(os.listdir("/dev/shm"))) == ([], before)
