# SPDX-License-Identifier: MIT
"""The command line, and `run` as a stand-in for its program."""

import re
import signal
import subprocess

import pytest

from support import build, client
from support.build import glperfmon
from support.contexts import current_context


def test_version_and_help():
    assert re.fullmatch(r"glperfmon \d+\.\d+\.\d+\n", glperfmon("--version").stdout)
    commands = re.findall(r"^  (\w+) ", glperfmon("--help").stdout, re.MULTILINE)

    assert {"list", "run"} <= set(commands)
    for command in commands:
        assert glperfmon(command, "--help").stdout.startswith(f"Usage: glperfmon {command} ")


@pytest.mark.parametrize("arguments, cause", [
    ((), "no command given"),
    (("lust",), "there is no command 'lust'"),
    (("\x1b[2J",), "there is no command '?[2J'"),
    (("run",), "run needs a program"),
    (("run", "--bogus", "true"), "run has no option --bogus"),
    (("list", "-xy"), "list has no option -x"),
    (("list", "a", "b"), "list takes one pattern"),
    (("list", "nonesuch"), "no counter or group matches 'nonesuch'"),
])
def test_wrong_usage_gives_status_2_and_one_line(arguments, cause):
    result = glperfmon(*arguments, status=2)
    assert result.stdout == "" and result.stderr.count("\n") == 1
    assert result.stderr.startswith(f"glperfmon: {cause}")


@pytest.mark.parametrize("program, status", [
    (["true"], 0), (["sh", "-c", "exit 42"], 42), (["sh", "-c", "kill -KILL $$"], -9),
    (["no-such-program"], 127), (["/dev/null"], 126), (["/"], 126),
])
def test_the_programs_status_is_passed_on(program, status):
    result = glperfmon("run", "--", *program, status=status)
    assert ("cannot run" in result.stderr) == (status in (126, 127))


def test_the_program_inherits_what_it_would_alone():
    script = "cat; echo \"$1\"; ls /proc/self/fd; grep -E 'Sig(Blk|Ign)' /proc/self/status"

    def ignore_signals():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    plain, ours = (
        build.run(*under, "bash", "-c", script, "-", "--help", input="in\n",
                  preexec_fn=ignore_signals)
        for under in ((), (build.GLPERFMON, "run"))
    )
    assert ours.stdout == plain.stdout and ours.stdout.startswith("in\n--help\n")


def heed_interrupts():
    """A job in the background inherits them as ignored, and then no shell can trap them."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.mark.parametrize("name", ["TERM", "INT", "HUP", "USR1"])
def test_signals_reach_the_program(name):
    script = f"trap 'exit 7' {name}; echo ready; while :; do sleep 0.01; done"
    with subprocess.Popen([*build.RUN, "sh", "-c", script], env=build.environment(),
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          preexec_fn=heed_interrupts) as process:
        process.stdout.readline()
        process.send_signal(getattr(signal, f"SIG{name}"))
        assert process.wait(30) == 7


def use_gl():
    current_context()


def test_it_says_when_nothing_was_counted_and_is_otherwise_silent():
    grandchild = ["sh", "-c", '"$@"; true', "-", *client.command(use_gl)]

    assert "nothing was counted" in glperfmon("run", "--", "true").stderr
    assert glperfmon("run", "--", *grandchild, env=client.environment()).stderr == ""


@pytest.mark.parametrize("folder, status", [("with spaces", 0), ("with:colon", 2), ("x" * 250, 2)])
def test_it_works_from_any_folder_that_the_loader_can_name(tmp_path, folder, status):
    (tmp_path / folder).mkdir()
    build.copy_product(tmp_path / folder)

    result = build.run(tmp_path / folder / "glperfmon", "run", *client.command(use_gl),
                       env=client.environment(), status=status)
    assert "LD_AUDIT cannot name" in result.stderr if status else result.stderr == ""


def test_a_missing_layer_is_reported_and_the_program_runs_on(tmp_path):
    build.copy_product(tmp_path)
    (tmp_path / "libglperfmon-layer.so").unlink()

    result = build.run(tmp_path / "glperfmon", "run", *client.command(use_gl),
                       env=client.environment())
    assert "libglperfmon-layer.so: cannot open" in result.stderr
