# SPDX-License-Identifier: MIT
"""Pipeline counters beside display lists."""

import ctypes as c

import pytest

from support import scene
from support.client import in_client
from support.contexts import current_context
from support.gl import array, gl
from support.perfmon import Monitor, measure


def prepare():
    context = current_context("compat")
    scene.prepare()
    return context


def compile_list(name, *steps, mode=None):
    gl.NewList(name, mode or gl.COMPILE)
    for step in steps:
        step()
    gl.EndList()


def query_around_draw(query):
    gl.BeginQuery(gl.SAMPLES_PASSED, query)
    scene.draw()
    gl.EndQuery(gl.SAMPLES_PASSED)


def result_of(query):
    return gl.get(gl.GetQueryObjectuiv, query, gl.QUERY_RESULT)


@in_client
def test_a_list_records_nothing_of_a_monitor_begun_or_ended_inside_it():
    prepare()
    ends_inside, begins_inside = (Monitor("samples-passed", "gpu-time") for _ in range(2))

    ends_inside.begin()
    scene.draw()
    compile_list(1, scene.draw, ends_inside.end, begins_inside.begin, scene.draw)
    gl.CallList(1)
    begins_inside.end()
    gl.CallList(1)

    assert ends_inside.result()["samples-passed"] == 16
    assert begins_inside.result()["samples-passed"] == 32
    assert gl.get(gl.GetQueryiv, gl.SAMPLES_PASSED, gl.CURRENT_QUERY) == 0
    assert gl.GetError() == gl.NO_ERROR


@in_client
def test_a_list_that_runs_as_it_compiles_is_counted():
    prepare()
    result = measure(lambda: compile_list(1, scene.draw, mode=gl.COMPILE_AND_EXECUTE),
                     "ia-vertices")
    assert result == {"ia-vertices": 3}


@in_client
def test_a_boundary_among_draws_that_run_as_they_compile_gives_no_value():
    prepare()
    ends_inside, begins_inside = Monitor("samples-passed"), Monitor("samples-passed")

    ends_inside.begin()
    compile_list(1, scene.draw, ends_inside.end, begins_inside.begin, scene.draw,
                 mode=gl.COMPILE_AND_EXECUTE)
    begins_inside.end()

    assert ends_inside.result() == begins_inside.result() == {}
    assert measure(scene.draw, "samples-passed") == {"samples-passed": 16}


@pytest.mark.parametrize("generated", [True, False])
@in_client
def test_a_list_whose_draws_are_all_in_its_own_queries_is_counted(generated):
    prepare()
    queries = [gl.gen(gl.GenQueries), gl.gen(gl.GenQueries)] if generated else [1, 2]
    compile_list(1, lambda: query_around_draw(queries[0]), lambda: query_around_draw(queries[1]))

    def work():
        scene.draw()
        gl.CallList(1)
        gl.CallList(1)
        scene.draw()

    assert measure(work, "samples-passed", "ia-vertices") == {"samples-passed": 96,
                                                              "ia-vertices": 18}
    assert [result_of(query) for query in queries] == [16, 16]


@pytest.mark.parametrize("how", ["directly", "nested", "call_lists", "as_it_compiles", "shared"])
@in_client
def test_other_lists_with_queries_cost_only_the_conflicting_value(how):
    context = prepare()
    steps = (scene.draw, lambda: query_around_draw(7))
    compile_list(2, lambda: gl.CallList(1))
    compile_list(1, *steps)
    if how == "shared":
        current_context("compat", share=context)
        scene.prepare()
    work = {
        "nested": lambda: gl.CallList(2),
        "call_lists": lambda: gl.CallLists(1, gl.UNSIGNED_INT, array(c.c_uint, [1])),
        "as_it_compiles": lambda: compile_list(3, *steps, mode=gl.COMPILE_AND_EXECUTE),
    }.get(how, lambda: gl.CallList(1))

    assert measure(work, "samples-passed", "ia-vertices") == {"ia-vertices": 6}
    assert result_of(7) == 16
    assert measure(scene.draw, "samples-passed") == {"samples-passed": 16}


@in_client
def test_a_query_may_begin_or_end_in_a_list():
    prepare()
    begun_inside, ended_inside = gl.gen(gl.GenQueries), gl.gen(gl.GenQueries)
    compile_list(1, lambda: gl.BeginQuery(gl.SAMPLES_PASSED, begun_inside), scene.draw)
    compile_list(2, scene.draw, lambda: gl.EndQuery(gl.SAMPLES_PASSED))

    with Monitor("samples-passed"):
        gl.CallList(1)
        scene.draw()
        gl.EndQuery(gl.SAMPLES_PASSED)

        gl.BeginQuery(gl.SAMPLES_PASSED, ended_inside)
        scene.draw(2)
        gl.CallList(2)

    assert (result_of(begun_inside), result_of(ended_inside)) == (32, 48)
    assert gl.GetError() == gl.NO_ERROR


@in_client
def test_a_list_may_depend_on_a_query_made_outside_it():
    prepare()
    query = gl.gen(gl.GenQueries)
    compile_list(1, lambda: gl.BeginConditionalRender(query, gl.QUERY_WAIT), scene.draw,
                 gl.EndConditionalRender)

    with Monitor("samples-passed"):
        query_around_draw(query)

    assert measure(lambda: gl.CallList(1), "samples-passed") == {"samples-passed": 16}


@pytest.mark.parametrize("deleted", [True, False])
@in_client
def test_a_list_that_has_lost_its_queries_is_counted_again(deleted):
    prepare()
    compile_list(1, scene.draw, lambda: query_around_draw(7))
    if deleted:
        gl.DeleteLists(1, 1 << 10)
    else:
        compile_list(1, scene.draw)

    assert measure(lambda: gl.CallList(1), "samples-passed") == {
        "samples-passed": 16 * (not deleted)}
