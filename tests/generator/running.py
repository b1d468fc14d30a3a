# SPDX-License-Identifier: MIT
"""Runs the generator in this process, and the compiler on what it writes."""

import contextlib
import ctypes
import io
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

from glperfmon_gen.cli import main
from support import build

EXTENSION = build.SOURCE / "xml/api/AMD_performance_monitor.xml"
GOLDEN = Path(__file__).with_name("golden")

Outcome = namedtuple("Outcome", "status message files")


def generate(mode, *texts):
    """The inputs are named 1.xml, 2.xml and so on."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        paths = [f"{number + 1}.xml" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            Path(path).write_bytes(text if isinstance(text, bytes) else text.encode())
        with contextlib.redirect_stderr(io.StringIO()) as message:
            status = main([mode, *paths, "-o", "out"])
        files = {path.name: path.read_text() for path in Path("out").glob("*")}
    return Outcome(status, message.getvalue(), files)


def generated(mode, *texts):
    outcome = generate(mode, *texts)
    assert outcome.status == 0, outcome.message
    return outcome.files


def compile_c(folder, files, *options):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return subprocess.run(
        ["cc", "-Wall", "-Wextra", "-Werror", "-trigraphs", "-I.", f"-I{build.SOURCE}/include",
         f"-I{build.SOURCE}/src", *(name for name in files if name.endswith(".c")), *options],
        cwd=folder, capture_output=True, text=True)


def load_counters(folder, xml, code):
    """A library of the backend `toy`, with some code that reaches into its tables."""
    files = {**generated("counters", xml), "probe.c": f'#include "toy_counters.h"\n{code}\n'}
    result = compile_c(folder, files, "-shared", "-fPIC", "-ffp-contract=off", "-o", "toy.so")
    assert result.returncode == 0, result.stderr
    return ctypes.CDLL(folder / "toy.so")


def counter(text="Text.", **attributes):
    """An attribute of None is left out."""
    attributes = {"name": "toy-count", "type": "uint64", "result": "cumulative", **attributes}
    words = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value is not None)
    return f"<counter {words}>{text}</counter>"


def backend(*counters, root='name="toy" reader="none"', group='name="toys"', text=""):
    """The group is on line 2, and the counters start on line 3."""
    lines = [f"<backend {root}>", f"<group {group}>{text}", *counters, "</group></backend>"]
    return "\n".join(lines)
