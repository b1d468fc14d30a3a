# SPDX-License-Identifier: MIT
"""The programs that meson.build makes from one body, and what they print."""

import ctypes as c
import re

from support import build
from support.gl import function
from support.perfmon import measure

FOLDER = build.BUILD / "tests/clients"
DRAWS = [1, 2, 3, 4]


def run(name, *arguments, under=build.RUN, **options):
    return build.run(*under, FOLDER / name, *arguments, **options)


def draws(result):
    """The draws that the client counted in each frame."""
    return [int(count) for count in re.findall(r"^draws: (\d+)", result.stdout, re.M)]


def draws_in_swaps(result):
    return [int(count) for count in re.findall(r"^draws: \d+ (\d+)", result.stdout, re.M)]


def vendor(result):
    return re.search(r"^vendor: (.*)", result.stdout, re.M)[1]


def assert_counted(result):
    assert draws(result) == DRAWS
    assert draws_in_swaps(result) == [0] * len(DRAWS)
    assert "glperfmon:" not in result.stderr


def count_draws(library, count):
    """In a Python client: what is counted of `count` calls of a library's glDrawArrays."""
    draw_arrays = function(library, "glDrawArrays", None, c.c_uint, c.c_int, c.c_int)
    return measure(lambda: [draw_arrays(0, 0, 0) for _ in range(count)], "draw-calls")["draw-calls"]
