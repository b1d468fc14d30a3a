# SPDX-License-Identifier: MIT
"""A program that goes everywhere in the layer, and puts up with whatever the extension fails at."""

import ctypes as c

from support import perfmon, scene
from support.contexts import current_context
from support.gl import gl

WANTED = ("wall-time", "resident-memory", "draw-calls", "ia-vertices", "samples-passed", "gpu-time",
          "vertices-per-draw", "gpu-load", "gpu-gui-busy", "vram-usage", "engine-gfx-time",
          "GPIN_000")


def draw_with_queries_and_lists():
    query = gl.gen(gl.GenQueries)
    with scene.debug_group(b"pass"):
        gl.BeginQuery(gl.SAMPLES_PASSED, query)
        scene.draw()
        gl.EndQuery(gl.SAMPLES_PASSED)
    gl.get(gl.GetQueryObjectuiv, query, gl.QUERY_RESULT)
    gl.delete(gl.DeleteQueries, query)

    gl.NewList(1, gl.COMPILE)
    gl.BeginQuery(gl.SAMPLES_PASSED, 2)
    scene.draw()
    gl.EndQuery(gl.SAMPLES_PASSED)
    gl.EndList()
    gl.CallList(1)


def count_draws(work):
    catalog = perfmon.counters()
    monitor = perfmon.Monitor(*(name for name in WANTED if name in catalog), catalog=catalog)
    with monitor:
        monitor.select(*list(catalog)[:2])
        work()
    return monitor.result().get("draw-calls") if monitor.name else None


def tour(platform):
    """Returns the draws that the extension counted, if it did, and a pixel that was drawn."""
    def work():
        for _ in range(2):
            draw_with_queries_and_lists()
            context.swap()

    context = current_context("compat", platform)
    scene.prepare()
    has_extension = "GL_AMD_performance_monitor" in gl.string(gl.EXTENSIONS)
    draws = count_draws(work) if has_extension else work()

    pixel = c.c_uint()
    scene.draw()
    gl.ReadPixels(0, 0, 1, 1, gl.RGB, gl.UNSIGNED_BYTE, c.byref(pixel))
    context.release()
    context.destroy()
    return draws, pixel.value
