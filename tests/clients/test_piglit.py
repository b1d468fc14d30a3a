# SPDX-License-Identifier: MIT
"""Debian's piglit, unmodified. A skip exits with 0, so the subtests are counted."""

import json
import re
import sysconfig

import pytest

from support import build

PIGLIT = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/piglit/bin"
SUBTESTS = {"api": 34, "measure": 4}


def assert_passes(test, platform, env=None, **options):
    result = build.run(*build.RUN, f"{PIGLIT}/amd_performance_monitor_{test}", "-auto", "-fbo",
                       env={"PIGLIT_PLATFORM": platform, **(env or {})}, **options)
    reports = [json.loads(text) for text in re.findall(r"^PIGLIT: (.*)", result.stdout, re.M)]
    outcomes = [outcome for report in reports for outcome in report.get("subtest", {}).values()]

    assert outcomes == ["pass"] * SUBTESTS[test], result.stdout
    assert reports[-1] == {"result": "pass"}
    assert "glperfmon:" not in result.stderr


@pytest.mark.parametrize("test", SUBTESTS)
@pytest.mark.parametrize("platform", ["glx", "x11_egl", "surfaceless_egl"])
def test_on_llvmpipe(test, platform):
    assert_passes(test, platform)


@pytest.mark.parametrize("test", SUBTESTS)
def test_on_radeonsi(test):
    assert_passes(test, "surfaceless_egl", **build.on_fake_amdgpu())
