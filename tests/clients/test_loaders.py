# SPDX-License-Identifier: MIT
"""However a program reaches libglvnd, its draws are counted exactly."""

import pytest

from clients import programs
from support.client import call
from support.contexts import current_context
from support.gl import library

CLIENTS = [
    "libgl", "libopengl-glx", "libopengl-egl", "libglesv2", "dlopen-glx", "dlopen-glx-global",
    "dlopen-egl", "dlopen-egl-global", "epoxy", "glew", "glfw", "sdl2", "asan-glx", "asan-egl",
]


@pytest.mark.parametrize("client", CLIENTS)
def test_client(client):
    programs.assert_counted(programs.run(client))


def test_a_plain_run_has_no_extension():
    assert programs.draws(programs.run("libgl", under=())) == []


@pytest.mark.parametrize("client", ["libgl", "libglesv2"])
def test_glthread(client):
    programs.assert_counted(programs.run(client, env={"mesa_glthread": "true"}))


def test_wayland(wayland):
    programs.assert_counted(programs.run("wayland", env=wayland))


def draw_through(name, api, platform):
    current_context(api, platform)
    return programs.count_draws(name, 3)


@pytest.mark.parametrize("name, api, platform", [
    ("libGL.so.1", "compat", "glx"),
    ("libOpenGL.so.0", "compat", "egl"),
    ("libGLESv2.so.2", "es2", "egl"),
])
def test_ctypes(name, api, platform):
    assert call(draw_through, name, api, platform) == 3


def has_global_functions():
    library("libGL.so.1")
    current_context("compat", "glx")
    return hasattr(library(None), "glDrawArrays")


def draw_through_the_global_scope():
    return programs.count_draws(None, 3) if has_global_functions() else None


def test_functions_found_globally_beside_a_private_libgl():
    """Mesa's GLX vendor makes itself global, and in older releases it exports GL's functions.
    eglretrace finds those."""
    expected = 3 if call(has_global_functions, under=()) else None
    assert call(draw_through_the_global_scope) == expected


@pytest.mark.parametrize("client", ["dlopen-glx", "dlopen-egl"])
def test_unloading_and_reloading(client):
    plain = programs.run(client, "twice", under=())
    ours = programs.run(client, "twice")

    assert programs.draws(ours) == programs.DRAWS * 2
    assert ours.stderr == plain.stderr


def test_osmesa_runs_and_the_user_is_told_why_nothing_was_counted():
    result = programs.run("osmesa")

    assert result.stdout == programs.run("osmesa", under=()).stdout
    [message] = result.stderr.splitlines()
    assert message.startswith("glperfmon: nothing was counted") and "OSMesa" in message
