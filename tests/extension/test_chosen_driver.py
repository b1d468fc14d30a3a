# SPDX-License-Identifier: MIT
"""Mesa falls back to llvmpipe without a word, which would let `./dev drivers` pass for nothing."""

import re
from pathlib import Path

import pytest

from support import drivers
from support.client import call
from support.contexts import PLATFORMS, current_context
from support.gl import gl

SIGNS = {"mesa-26": r"Mesa 26\.", "glthread": r":gl0$"}


def describe_driver(platform):
    current_context(platform=platform)
    gl.Finish()
    threads = [path.read_text().strip() for path in Path("/proc/self/task").glob("*/comm")]
    return [gl.string(gl.RENDERER).split()[0], gl.string(gl.VERSION), *threads]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_tests_run_on_the_chosen_driver(platform):
    description = call(describe_driver, platform)

    sign = SIGNS.get(drivers.NAME, f"^{drivers.NAME}$")
    assert any(re.search(sign, text) for text in description), description
