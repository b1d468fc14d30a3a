# SPDX-License-Identifier: MIT
"""Programs that leave processes behind, and programs in which nothing can be counted."""

import os
import re
import signal
import time

import pytest

from support import build
from support.recording import Recording

pytestmark = pytest.mark.timed


@pytest.mark.parametrize("script, frames", [
    ("$0 10; (sleep 0.5; $0 500) &", 510),
    ("setsid -f $0 5 pause pause pause pause 5", 10),
    ("$0 load 5 &", 5),
    ("($0 5 pause pause; sleep 0.7; $0 5) &", 10),
], ids=["later", "idle", "slow to load", "restarted"])
def test_the_game_is_recorded_whole(user, script, frames):
    assert len(user.record("sh", "-c", script, user.game).frames("frame")) == frames


@pytest.mark.parametrize("daemon", ["cat", "$0 listen", "$0 1 exec cat"])
def test_a_daemon_holds_the_shell_for_two_seconds_at_most(user, daemon):
    script = f"exec 3<&0; {daemon} <&3 & sleep 0.5; echo; exit 7"
    with user.start("sh", "-c", script, user.game) as process:
        process.stdout.readline()
        start = time.monotonic()
        assert process.wait(30) == 7

        # The machine may be busy.
        assert time.monotonic() - start < 3
        assert re.search(r"\(process \d+\) runs on", process.communicate()[1])


def test_a_child_that_the_command_inherited_is_not_waited_for(user):
    result = user.run("bash", "-c", '"$@" 2> >(cat)', "-", user.command, "stat", user.game, 1)
    assert "runs on" not in result.stdout and "frames" in result.stdout


def test_a_crash_of_the_game_is_mentioned(user):
    said = user.record("sh", "-c", "ulimit -c 0; $0 1 pause pause abort &", user.game).stderr
    assert "was ended by a signal: Aborted" in said


def test_the_wait_can_be_ended_and_the_game_is_told(user):
    with user.start("sh", "-c", "exec 3<&0; $0 5 listen <&3 &", user.game) as process:
        assert "waiting for game" in process.stderr.readline()
        process.terminate()
        assert process.wait(30) == -signal.SIGTERM
        assert process.stdout.read() == ""
    assert len(Recording(user.db).frames("frame")) == 5


def test_run_waits_for_nobody_and_claims_nothing(user):
    assert user.run(user.command, "run", "sh", "-c", "$0 pause 1 &", user.game).stderr == ""


def loading(library):
    script = f"import ctypes, time; ctypes.CDLL('{library}'); time.sleep(1)"
    return ["/usr/bin/python3", "-c", script]


@pytest.mark.parametrize("program, reason", [
    (["true"], "true was not seen to use GL"),
    (["GAME", "pause"], "game loaded GL, but made no context current"),
    (["env", "-i", "GAME", "1", "pause"], "game was started without LD_AUDIT"),
    (["env", "-uGLPERFMON_SESSION", "GAME", "1", "pause"], "without GLPERFMON_SESSION"),
    (["COMMAND", "run", "GAME", "1", "pause"], "game ran under another glperfmon"),
    (loading("libOSMesa.so.8"), "uses OSMesa"),
    (loading("./libvulkan.so.1"), "loaded Vulkan"),
    (loading("./libGL.so.1"), "uses a GL library that is not libglvnd's"),
])
def test_the_one_reason_why_nothing_was_counted(user, program, reason):
    for name in "libvulkan.so.1", "libGL.so.1":
        (user.home / name).write_bytes((build.BUILD / "tests/harm/libforks.so").read_bytes())
        os.chmod(user.home / name, 0o755)
    words = [{"GAME": user.game, "COMMAND": user.command}.get(word, word) for word in program]

    [line] = re.findall("nothing was counted: .*", user.record(*words).stderr)
    assert reason in line


@pytest.mark.parametrize("ending", [[], ["sleep", "0.1"]], ids=["exit", "exec"])
def test_a_process_that_ends_while_we_look_at_it_is_not_called_out_of_reach(ending):
    script = build.SOURCE / "tests/reach/ends_while_read.py"
    for _ in range(3):
        said = build.run(*build.RUN, "/usr/bin/python3", script, *ending).stderr
        assert re.search("was not seen to use GL|loaded GL, but made no context", said), said
