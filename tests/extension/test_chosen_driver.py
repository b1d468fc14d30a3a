# SPDX-License-Identifier: MIT
"""Mesa falls back to llvmpipe without a word, which would let `./dev drivers` pass for nothing."""

import ctypes as c
import re
from pathlib import Path

import pytest

from support import drivers
from support.client import call, in_client
from support.contexts import INT, P, PLATFORMS, current_context, egl, egl_display
from support.gl import gl

EGL_CLIENT_APIS = 0x308D
SIGNS = {"mesa-26": r"Mesa 26\.", "glthread": r":gl0$"}


def describe_driver(platform):
    current_context(platform=platform)
    gl.Finish()
    threads = [path.read_text().strip() for path in Path("/proc/self/task").glob("*/comm")]
    return [gl.string(gl.RENDERER).split()[0], gl.string(gl.VERSION), *threads]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_tests_run_on_the_chosen_driver(platform):
    description = call(describe_driver, platform)

    assert description[0] == drivers.RENDERER
    assert any(re.search(SIGNS.get(drivers.NAME, "Mesa"), text) for text in description)


@in_client
def test_gles_is_left_out_only_if_the_driver_lacks_it():
    apis = egl("QueryString", c.c_char_p, P, INT)(egl_display(), EGL_CLIENT_APIS)
    assert (b"OpenGL_ES" in apis) == drivers.HAS_GLES
