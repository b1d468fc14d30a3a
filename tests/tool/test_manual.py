# SPDX-License-Identifier: MIT
"""The man page and the completion know all that the command does."""

import re

import pytest

from support import build
from support.build import glperfmon


def test_the_man_page_has_every_command_and_option():
    page = (build.SOURCE / "docs/man/glperfmon.1.scd").read_text()

    for command in re.findall(r"^  (\w+) ", glperfmon("--help").stdout, re.M):
        assert f"*glperfmon {command}*" in page
        for option in re.findall(r"--\w[\w-]*", glperfmon(command, "--help").stdout):
            assert f"*{option}*" in page


def complete(line):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _glperfmon "$1" "${@: -1}" "${@: -2:1}"; printf '%s\\n' "${COMPREPLY[@]}" """
    return build.run("bash", "-c", script, "-", build.SOURCE / "completion/glperfmon.sh",
                     build.GLPERFMON, *line.split(" ")).stdout.split()


@pytest.mark.parametrize("line, words", [
    ("re", ["record", "report"]),
    ("record --d", ["--delay", "--duration"]),
    ("stat -e draw-c", ["draw-calls"]),
    ("stat -e cpu,ia-", ["cpu,ia-vertices", "cpu,ia-primitives"]),
    ("list pipe", ["pipeline"]),
    ("record -e gpu-temp", []),
    ("export x.db --format t", ["trace"]),
    ("run -- glxgear", ["glxgears"]),
    ("run -- glxgears -e draw", []),
])
def test_completion(line, words):
    assert list(dict.fromkeys(complete(line)))[:len(words) or None] == words
