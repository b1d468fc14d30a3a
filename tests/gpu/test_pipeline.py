# SPDX-License-Identifier: MIT
"""What each pipeline counter counts, and in which contexts."""

import ctypes as c
import json
import time

import pytest

from support import build, perfmon, scene
from support.client import call, in_client
from support.contexts import current_context
from support.gl import gl
from support.perfmon import Monitor, measure

GEOMETRY = """#version 150
layout(triangles) in; layout(points, max_vertices = 2) out;
void main() { for (int i = 0; i < 2; i++) { gl_Position = vec4(0, 0, 0, 1); EmitVertex(); } }"""
TESS_CONTROL = """#version 400
layout(vertices = 3) out;
void main() {
   gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 1.0;
}"""
TESS_EVALUATION = """#version 400
layout(triangles) in; void main() { gl_Position = vec4(gl_TessCoord, 1); }"""
VERTEX = "#version 150\nin vec4 position; void main() { gl_Position = position; }"


@pytest.mark.parametrize("platform", ["egl", "glx"])
@in_client
def test_a_known_draw(platform):
    current_context("core", platform)
    scene.prepare()
    names = perfmon.names_in("pipeline")

    started = time.monotonic_ns()
    result = measure(lambda: scene.draw(5, 8, 3), *names)

    assert result.pop("gpu-time") < time.monotonic_ns() - started
    assert result.pop("ps-invocations") >= 120
    assert result.pop("clipper-primitives-generated") >= 5
    assert result == {
        "samples-passed": 120, "primitives-generated": 5, "ia-vertices": 15, "ia-primitives": 5,
        "vs-invocations": 15, "hs-invocations": 0, "ds-invocations": 0, "gs-invocations": 0,
        "gs-primitives": 0, "clipper-invocations": 5, "cs-invocations": 0,
    }


@in_client
def test_the_optional_stages():
    current_context("core")
    scene.prepare()

    gl.UseProgram(gl.program({gl.VERTEX_SHADER: VERTEX, gl.GEOMETRY_SHADER: GEOMETRY}))
    assert measure(lambda: scene.draw(3), "gs-invocations", "gs-primitives") == {
        "gs-invocations": 3, "gs-primitives": 6}

    gl.UseProgram(gl.program({gl.VERTEX_SHADER: VERTEX, gl.TESS_CONTROL_SHADER: TESS_CONTROL,
                              gl.TESS_EVALUATION_SHADER: TESS_EVALUATION}))
    assert measure(lambda: gl.DrawArrays(gl.PATCHES, 0, 6), "hs-invocations", "ds-invocations") == {
        "hs-invocations": 2, "ds-invocations": 6}

    compute = "#version 430\nlayout(local_size_x = 4) in; void main() {}"
    gl.UseProgram(gl.program({gl.COMPUTE_SHADER: compute}))
    assert measure(lambda: gl.DispatchCompute(3, 2, 1), "cs-invocations") == {"cs-invocations": 24}


@in_client
def test_gpu_time_follows_the_gpus_clock():
    current_context("core")
    scene.prepare()

    def work():
        scene.draw()
        gl.Finish()
        time.sleep(0.02)
        scene.draw()

    before = gl.get(gl.GetInteger64v, gl.TIMESTAMP, type=c.c_int64)
    gpu_time = measure(work, "gpu-time")["gpu-time"]
    assert 20e6 <= gpu_time <= gl.get(gl.GetInteger64v, gl.TIMESTAMP, type=c.c_int64) - before


@in_client
def test_polling_alone_brings_the_result_and_its_size_is_known_at_once():
    current_context("core")
    scene.prepare()
    with Monitor("samples-passed", "gpu-time", "draw-calls") as monitor:
        scene.draw()

    assert monitor.size() == 48
    deadline = time.monotonic() + 30
    while not monitor.available():
        assert time.monotonic() < deadline
    assert monitor.result()["samples-passed"] == 16


def use_gles(api):
    context = current_context(api)
    scene.prepare()
    names = perfmon.names_in("pipeline")
    own_query = gl.gen(gl.GenQueriesEXT)

    with Monitor(*names) as monitor:
        gl.BeginQueryEXT(gl.ANY_SAMPLES_PASSED, own_query)
        scene.draw(2)
        gl.EndQueryEXT(gl.ANY_SAMPLES_PASSED)
        assert gl.GetError() == gl.NO_ERROR
        gl.Enable(gl.LIGHTING)
        context.swap()
    result = monitor.result()

    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_ENUM, gl.NO_ERROR]
    assert (own_query, gl.get(gl.GetQueryObjectuivEXT, own_query, gl.QUERY_RESULT)) == (1, 1)
    return result


@pytest.mark.parametrize("version, expected", [
    ("2.0", {}), ("3.0", {}), ("3.2", {"primitives-generated": 2}),
])
def test_gles_gets_what_it_has_and_sees_only_its_own_error(version, expected):
    env = {"MESA_GLES_VERSION_OVERRIDE": version}
    result = call(use_gles, "es2", env=env)
    listed = json.loads(build.glperfmon("list", "--json", "--gles", "pipeline", env=env).stdout)

    assert {counter["name"] for counter in listed if counter["available"]} == set(result)
    assert all(counter["reason"] for counter in listed if not counter["available"])
    del result["gpu-time"]
    assert result == expected


@in_client
def test_an_error_pending_at_the_first_enumeration_survives_it_unannounced():
    current_context("core")
    messages = gl.collect_debug_messages()
    gl.Enable(gl.LIGHTING)

    assert "samples-passed" in perfmon.counters()
    gl.LineWidth(-1)

    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_ENUM, gl.NO_ERROR]
    assert len(messages) == 2


@in_client
def test_the_programs_query_and_ours_both_survive_a_switch_of_context():
    context = current_context("core")
    scene.prepare()
    query = gl.gen(gl.GenQueries)

    with Monitor("samples-passed") as monitor:
        gl.BeginQuery(gl.SAMPLES_PASSED, query)
        scene.draw(1)
        current_context("core")
        scene.prepare()
        context.make_current()
        scene.draw(2)
        gl.EndQuery(gl.SAMPLES_PASSED)

    assert gl.get(gl.GetQueryObjectuiv, query, gl.QUERY_RESULT) == 48
    assert monitor.result() == {"samples-passed": 48}


@in_client
def test_monitors_that_follow_one_another_inside_a_third_get_only_their_own_vertices():
    current_context("compat")
    scene.prepare()
    outer, *inner = (Monitor("ia-vertices") for _ in range(6))
    with outer:
        for monitor, (before, inside) in zip(inner, [(0, 1), (0, 2), (4, 3), (0, 0), (0, 5)]):
            if before:
                scene.draw(before)
            with monitor:
                if inside:
                    scene.draw(inside)

    assert [m.result()["ia-vertices"] for m in (*inner, outer)] == [3, 6, 9, 0, 15, 45]


@in_client
def test_results_that_nobody_reads_do_not_pile_up():
    current_context("compat")
    scene.prepare()
    monitor, forgotten = Monitor("samples-passed", "gpu-time"), Monitor("samples-passed")
    with forgotten:
        scene.draw()

    def resident_after(cycles):
        for cycle in range(cycles):
            monitor.begin().end()
            if cycle % 50 == 0:
                gl.Finish()
        return measure(lambda: None, "resident-memory")["resident-memory"]

    warm = resident_after(2000)
    assert build.is_sanitized() or resident_after(20000) - warm < 1 << 20
    assert forgotten.result() == {"samples-passed": 16}


@in_client
def test_derived_counters_use_inputs_of_several_backends_and_hide_them():
    current_context("core")
    scene.prepare()

    def work():
        scene.draw(1)
        scene.draw(4)

    assert measure(work, "vertices-per-draw", "vs-invocations-per-primitive", "clears") == {
        "clears": 0, "vertices-per-draw": 7.5, "vs-invocations-per-primitive": 3.0}
    assert measure(lambda: None, "vertices-per-draw") == {"vertices-per-draw": 0.0}
