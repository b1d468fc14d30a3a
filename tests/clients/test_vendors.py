# SPDX-License-Identifier: MIT
"""Whichever vendors libglvnd chooses are wrapped, and are otherwise left as they are."""

import ctypes as c
import json
import os

import pytest

from clients import programs
from support.client import call
from support.contexts import INT, P, current_context, egl
from support.gl import function, gl, library
from support.perfmon import Monitor

STANDALONE = str(programs.FOLDER / "libEGL_standalone.so.0")
EGL_WRAPPER = str(programs.FOLDER / "libEGL_wrapper.so.0")
GLX_WRAPPER = str(programs.FOLDER / "libGLX_wrapper.so.0")
CHOOSE_GLX_WRAPPER = {"__GLX_VENDOR_LIBRARY_NAME": "wrapper", "LD_LIBRARY_PATH": programs.FOLDER}
GLES = "libGLESv2.so.2"


@pytest.fixture
def choose_egl(tmp_path):
    """A function that gives the variable that chooses these vendors, by manifests."""
    def choose(*libraries):
        manifests = [tmp_path / f"{index}.json" for index in range(len(libraries))]
        for manifest, path in zip(manifests, libraries):
            manifest.write_text(
                json.dumps({"file_format_version": "1.0.0", "ICD": {"library_path": path}}))
        return {"__EGL_VENDOR_LIBRARY_FILENAMES": ":".join(map(str, manifests))}

    return choose


def exported_count(path, name):
    return c.c_uint.in_dll(library(path), name).value


class StandaloneContext:
    PLATFORM = 0x7777

    def __init__(self):
        self.display = egl("GetPlatformDisplay", P, INT, P, P)(self.PLATFORM, None, None)
        self.handle = egl("CreateContext", P, P, P, P, P)(self.display, None, None, None)

    def make_current(self):
        assert egl("MakeCurrent", INT, P, P, P, P)(self.display, None, None, self.handle)


@pytest.mark.parametrize("when", [{}, {"MOCK_LOOKS_UP_EARLY": 1}], ids=["in-main", "while-loading"])
@pytest.mark.parametrize("client", ["libgl", "libglesv2"])
def test_the_users_vendor_is_chosen_and_counted_once_though_it_wraps_mesa(client, when, choose_egl):
    env = {**CHOOSE_GLX_WRAPPER, **choose_egl(EGL_WRAPPER), **when}
    assert programs.vendor(programs.run(client, env=env, under=())) == "wrapper"

    result = programs.run(client, env=env)
    assert programs.vendor(result) == "wrapper"
    programs.assert_counted(result)


def interleave_two_vendors():
    contexts, monitors = [current_context("es2"), StandaloneContext()], []
    for context in contexts:
        context.make_current()
        monitors.append(Monitor("draw-calls").begin())

    for context in contexts * 2 + contexts[1:]:
        context.make_current()
        gl.DrawArrays(gl.POINTS, 0, 0)

    counted = {}
    for context, monitor in zip(contexts, monitors):
        context.make_current()
        counted[gl.string(gl.VENDOR)[:4]] = monitor.end().result()["draw-calls"]
    return counted, exported_count(STANDALONE, "mock_dispatched_draws")


@pytest.mark.parametrize("order", [1, -1], ids=["mesa-first", "mesa-last"])
def test_two_egl_vendors_at_once(order, choose_egl):
    env = choose_egl(*["libEGL_mesa.so.0", STANDALONE][::order])

    assert call(interleave_two_vendors, env=env) == ({"Mesa": 2, "stan": 3}, 3)


def call_patchable_functions(monitored):
    library(GLES)
    StandaloneContext().make_current()
    function(GLES, "glLineWidth", None, c.c_float)(1)
    if monitored:
        assert programs.count_draws(GLES, 1) == 1
    else:
        function(GLES, "glDrawArrays", None, INT, INT, INT)(0, 0, 0)

    return {name: (exported_count(STANDALONE, f"mock_dispatched_{name}"),
                   exported_count(STANDALONE, f"mock_patched_{name}"))
            for name in ("draws", "line_widths")}


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="missing hardware: it patches x86-64")
def test_a_vendor_patches_only_the_entry_points_that_we_do_not_hook(choose_egl):
    env = {**choose_egl(STANDALONE), "MOCK_PATCHES": 1}
    dispatched, patched = (1, 0), (0, 1)

    plain = call(call_patchable_functions, False, env=env, under=())
    assert plain == {"draws": patched, "line_widths": patched}
    ours = call(call_patchable_functions, True, env=env)
    assert ours == {"draws": dispatched, "line_widths": patched}


def file_that_defines(symbol):
    info = (c.c_char_p * 4)()
    assert function("libc.so.6", "dladdr", INT, P, P)(c.cast(symbol, P), info)
    return os.path.basename(info[0].decode())


def open_directly(name, export, before_gl):
    if before_gl:
        library(name)
    current_context("compat", "glx")
    return (file_that_defines(library(name)[export]), programs.count_draws("libGL.so.1", 2),
            exported_count(GLX_WRAPPER, "mock_main_calls"))


@pytest.mark.parametrize("before_gl", [True, False], ids=["before-gl", "after-gl"])
@pytest.mark.parametrize("name, export", [
    ("libGLX_wrapper.so.0", "mock_main_calls"),
    ("libGLX_mesa.so.0", "MesaGLInteropGLXQueryDeviceInfo"),
])
def test_opening_a_vendors_file_gives_the_real_library(name, export, before_gl):
    """Vulkan's loader does this with NVIDIA's GLX vendor."""
    assert call(open_directly, name, export, before_gl, env=CHOOSE_GLX_WRAPPER) == (name, 2, 1)
