# SPDX-License-Identifier: MIT
"""To a shell, and to whoever sends a signal, the command behaves as its program would alone."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import example, given, settings, strategies

from support import build
from support.recording import Recording

# Real-time signals are queued, so none can hide behind another.
COUNTED, LAST = signal.SIGRTMIN, signal.SIGRTMIN + 1
COUNTER = f"""
import os, signal, sys
signals = {{{COUNTED}, {LAST}}}
signal.pthread_sigmask(signal.SIG_BLOCK, signals)
if sys.argv[1] == "own group":
    os.setpgid(0, 0)
print(flush=True)
count = 0
while signal.sigwait(signals) != {LAST}:
    count += 1
print(count)
"""


def start(*words, **options):
    return subprocess.Popen([*map(str, words)], env=build.environment(), text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                            start_new_session=True, **options)


def members_of(group):
    return subprocess.run(["ps", "-o", "stat=,args=", "-s", str(group)], capture_output=True,
                          text=True).stdout.splitlines()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("place", ["our group", "own group"])
@settings(max_examples=5)
@example(senders="gkggkkg")
@given(senders=strategies.text("gk", max_size=8))
def test_each_signal_reaches_the_program_once(place, senders):
    """A "g" signals the group, and a "k" the command alone."""
    with start(*build.RUN, sys.executable, "-c", COUNTER, place) as process:
        process.stdout.readline()
        wait_until(lambda: any("signal-watcher" in line for line in members_of(process.pid)))
        for sender in senders:
            (os.killpg if sender == "g" else os.kill)(process.pid, COUNTED)
        process.send_signal(LAST)
        assert process.stdout.read() == f"{len(senders)}\n"


def test_ctrl_c_ends_a_shell_loop():
    loop = 'for i in 1 2 3; do "$@" sh -c "echo; exec sleep 5"; done'
    with start("bash", "-c", loop, "-", *build.RUN,
               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as shell:
        shell.stdout.readline()
        os.killpg(shell.pid, signal.SIGINT)
        assert (shell.stdout.read(), shell.wait()) == ("", -signal.SIGINT)


def test_the_command_dies_as_the_program_did_with_a_whole_recording_and_no_core(user):
    def allow_cores():
        resource.setrlimit(resource.RLIMIT_CORE, (resource.getrlimit(resource.RLIMIT_CORE)[1],) * 2)

    with user.start("sh", "-c", "ulimit -c 0; exec $0 7 abort", user.game,
                    preexec_fn=allow_cores) as process:
        end = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)

    assert (end.si_code, end.si_status) == (os.CLD_KILLED, signal.SIGABRT)
    assert len(Recording(user.db).frames("frame")) == 7 and os.listdir(user.home) == [user.db.name]


def test_a_killed_command_leaves_no_process_of_its_own():
    with start(*build.RUN, "cat", stdin=subprocess.PIPE) as process:
        wait_until(lambda: any("signal-watcher" in line for line in members_of(process.pid)))
        assert sum("glperfmon" in line for line in members_of(process.pid)) == 1
        process.kill()
        process.wait()
        wait_until(lambda: [line.split()[1] for line in members_of(process.pid)
                            if line[0] != "Z"] == ["cat"])
