# SPDX-License-Identifier: MIT
"""The extension is listed exactly once, by every way of asking, and nothing else changes."""

import ctypes as c

import pytest

from support import build
from support.client import call
from support.contexts import current_context
from support.gl import gl

OURS = "GL_AMD_performance_monitor"
GL21 = {"MESA_GL_VERSION_OVERRIDE": "2.1"}
ES20 = {"MESA_GLES_VERSION_OVERRIDE": "2.0"}


def ask_every_way(api, platform):
    current_context(api, platform)
    answers = {"string": gl.string(gl.EXTENSIONS), "errors": [gl.GetError()], "counts": []}

    getters = [(gl.GetIntegerv, c.c_int), (gl.GetFloatv, c.c_float)]
    if api in ("core", "es3"):
        getters.append((gl.GetInteger64v, c.c_int64))
    if api in ("core", "compat"):
        getters.append((gl.GetDoublev, c.c_double))
    for getter, c_type in getters:
        answers["counts"].append(int(gl.get(getter, gl.NUM_EXTENSIONS, type=c_type, initial=-1)))
        answers["errors"].append(gl.GetError())

    count = answers["counts"][0]
    answers["indexed"] = [gl.string(gl.EXTENSIONS, index) for index in range(count)]
    if count > 0:
        assert gl.string(gl.EXTENSIONS, count) is None
        answers["errors"].append(gl.GetError())
    return answers


@pytest.mark.parametrize("platform", ["egl", "glx"])
@pytest.mark.parametrize(
    "api, env", [("compat", {}), ("compat", GL21), ("core", {}), ("es2", ES20), ("es3", {})]
)
def test_ours_is_appended_to_each_list_that_the_context_has(api, env, platform):
    plain = call(ask_every_way, api, platform, env=env, under=())
    ours = call(ask_every_way, api, platform, env=env)

    assert plain["string"] or plain["indexed"]
    assert ours["errors"] == plain["errors"]
    assert ours["string"] == (plain["string"] and f"{plain['string']}{OURS} ")
    assert ours["indexed"] == (plain["indexed"] and [*plain["indexed"], OURS])
    assert ours["counts"] == [count + (count > 0) for count in plain["counts"]]


@pytest.mark.parametrize("options", [
    {"env": {"MESA_EXTENSION_OVERRIDE": f"+{OURS}"}}, build.on_fake_amdgpu(),
])
def test_a_driver_that_lists_it_keeps_its_lists(options):
    ours = call(ask_every_way, "compat", "egl", **options)

    assert ours == call(ask_every_way, "compat", "egl", under=(), **options)
    assert ours["indexed"].count(OURS) == ours["string"].split().count(OURS) == 1
