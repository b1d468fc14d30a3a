# SPDX-License-Identifier: MIT
"""Planted hitches are traced to their own lines, and to no other."""

import re
import subprocess

import pytest

from support import build
from support.recording import recorder

from . import hitches
from .hitches import FOLDER, HITCHES, IN_GL, PROGRAM, RUNNING, SLEEPING, Run, marked_line, where

pytestmark = pytest.mark.timed


def functions_of(stutter):
    return [location["function"] for location in stutter["stack"]]


def has_its_cause(name, stutter):
    """On a busy machine, work is mostly a wait for a CPU."""
    return stutter["cause"] == HITCHES[name].cause or "for a CPU" in stutter["evidence"]


def check_all_named(run, names):
    for name in names:
        assert has_its_cause(name, run.named(name)), name
    assert not [(name, s["place"]) for name, s in run.stutters if hitches.is_misnamed(name, s)]


@pytest.mark.parametrize("program", ["hitches", "hitches-fp"])
def test_running_code_is_named(tmp_path, program):
    run = Run(tmp_path, [*RUNNING] * 2, FOLDER / program).needing_perf()
    check_all_named(run, RUNNING)

    inlined = run.named("inlined")["stack"]
    assert functions_of({"stack": inlined})[:2] == ["mix_sounds", "play_sounds"]
    assert where(inlined[1]) == marked_line("/* caller: inlined */")
    assert inlined[0]["module"] == str(FOLDER / program)
    assert run.named("first")["place"]["module"] == str(FOLDER / "libfirst.so")
    assert run.named("faults")["activity"] == "faulting"
    assert "std::sort" in " ".join(functions_of(run.named("c++")))
    assert all("main" in functions_of(run.named(name)) for name in RUNNING)


def test_a_hitch_that_keeps_coming_keeps_its_call(tmp_path):
    run = Run(tmp_path, ["texture"] * 30, spacing=8)
    last_hitch = int(run.result.stdout.split()[-1])

    assert run.column("""SELECT count(DISTINCT frame) FROM frames f JOIN slow_calls s
        ON s.time BETWEEN f.time AND f.time + f.duration WHERE kind = 'upload' AND frame""") == [30]
    assert run.column(f"""SELECT sum(s.duration) > "upload-time" / 2 FROM frames f JOIN slow_calls s
        ON s.time BETWEEN f.time AND f.time + f.duration WHERE frame = {last_hitch}""") == [1]


@pytest.mark.parametrize("privileged", [False, True])
def test_work_that_also_faults_is_told_from_faults(tmp_path, privileged):
    run = Run(tmp_path, ["decode", "faults"] * 3, privileged=privileged).needing_perf()
    causes = [(name, stutter["cause"]) for name, stutter in run.stutters]

    assert ("decode", "program") in causes and ("faults", "page-faults") in causes
    assert ("faults", "program") not in causes


@pytest.mark.parametrize("program", ["hitches", "hitches-fp"])
def test_sleeps_are_named_with_what_they_wait_for(tmp_path, program):
    run = Run(tmp_path, [*SLEEPING] * 2, FOLDER / program)
    check_all_named(run, SLEEPING)

    assert [run.named(name)["activity"] for name in ("timer", "reading", "lock")] == [
        "timer", "reading", "lock"]
    assert run.named("reading")["target"] == str(tmp_path / "auto.sav")
    assert re.search(r"off-cpu .*reading \S*/auto.sav +load_save \(hitches.c:\d+\)", run.text())

    callers = run.named("alloca")["stack"]
    caller = callers[functions_of({"stack": callers}).index("doze_deeply") + 1]
    assert where(caller) == marked_line("/* caller: alloca */") and "guessed" not in caller
    assert all("main" in functions_of(run.named(name)) for name in SLEEPING)


def test_a_wait_for_events_ends_as_in_a_plain_run(tmp_path):
    """The program checks that its epoll_wait(), which ptrace would interrupt, times out."""
    run = Run(tmp_path, ["events"] * 3)
    samples = hitches.report(run.path, "--frame", run.result.stdout.split()[0])["stacks"]
    assert any(sample["activity"] == "events" and "await_input" in functions_of(sample)
               for sample in samples)


def test_slow_calls_have_their_lines_and_objects(tmp_path):
    run = Run(tmp_path, [*IN_GL] * 2)
    check_all_named(run, IN_GL)

    def facts(name, *keys):
        stutter = run.named(name)
        return stutter["call"], *(stutter["object"][key] for key in ("kind", "label", *keys))

    size = "width", "height", "format"
    assert facts("texture", *size) == ("glTexSubImage2D", "texture", "terrain", 2048, 2048, "RGBA8")
    assert facts("readback", *size) == ("glGetTexImage", "texture", "terrain", 2048, 2048, "RGBA8")
    assert facts("buffer", "size") == ("glNamedBufferData", "buffer", "mesh", 64 << 20)
    assert facts("shader") == ("glDrawArrays", "program", "water")
    assert facts("recompile") == ("glDrawArrays", "program", "glow")
    assert "gl_FragColor = v;" in run.named("shader")["object"]["source"]
    assert run.named("gpu-wait")["object"] is None

    text = run.text()
    assert re.search(r'program \d+ "water": compiled at its first draw +draw_water ', text)
    assert re.search(r'"terrain" 2048x2048 RGBA8: glTexSubImage2D +stream_terrain ', text)


def test_a_compile_on_the_drivers_thread_is_not_put_at_the_swap(tmp_path):
    run = Run(tmp_path, ["shader"] * 3, env={"mesa_glthread": "true", "MESA_DEBUG": "silent"})
    assert "gl_FragColor = v;" in run.named("shader")["object"]["source"]
    assert not [s for name, s in run.stutters
                if s["cause"] == "shader" and hitches.is_misnamed(name, s)]


def test_a_heavy_draw_is_no_compile(tmp_path):
    run = Run(tmp_path, ["crowd"] * 3)
    assert run.named("crowd")["object"]["label"] == "glow"
    assert "shader" not in [stutter["cause"] for _, stutter in run.stutters]


def test_ordinary_work_is_not_blamed_for_a_hitch_that_the_samples_miss(tmp_path):
    run = Run(tmp_path, ["brief"] * 10).needing_perf()
    assert not [s["place"] for name, s in run.stutters
                if s["cause"] == "program" and hitches.is_misnamed(name, s)]


def test_sampling_always_sees_the_start_of_a_frame(tmp_path):
    run = Run(tmp_path, ["brief"] * 10, options=["--stacks", "always"]).needing_perf()
    (time,) = run.column("SELECT total(weight) FROM stack_samples JOIN stacks ON id = stack"
                         " JOIN site_lines USING (site)"
                         " WHERE function = 'glance' AND NOT is_steady")
    assert 0.5 < time / (10 * 9e6) < 1.3


@pytest.mark.parametrize("wrapper", [
    ("sh", "-c", '"$@"; true', "sh"),
    ("bwrap", "--unshare-user", "--unshare-pid", "--dev-bind", "/", "/", "--proc", "/proc"),
], ids=["child", "pid-namespace"])
def test_other_processes_are_named(tmp_path, wrapper):
    names = ["work", "timer", "texture"]

    # Root cannot make a user namespace without its capabilities.
    run = Run(tmp_path, names * 2, wrapper=wrapper, privileged=True)
    check_all_named(run.needing_perf(), names)


def test_without_perf_events_the_rest_works_and_one_line_says_so(tmp_path):
    names = ["timer", "texture", "recompile"]
    run = Run(tmp_path, [*names, "work"] * 2, under=hitches.WITHOUT_PERF)
    check_all_named(run, names)

    assert [s["stack"] for name, s in run.stutters if name == "work"] == [[], []]
    assert run.report["functions"] == []
    for output in run.stderr, run.text():
        assert len(re.findall("no stacks of running code.*perf_event_paranoid=2", output)) == 1


def test_a_process_that_cannot_be_read_is_recorded_without_samples(tmp_path):
    run = Run(tmp_path, ["timer"], env={"HITCHES_UNREADABLE": 1})
    assert run.report["frames"] > 20 and run.stutters
    assert not run.column("SELECT 1 FROM stack_samples")
    assert "cannot be read" in run.stderr and "perf_event_paranoid" not in run.stderr


def test_stacks_can_be_turned_off(tmp_path):
    run = Run(tmp_path, ["timer", "texture"], options=["--stacks", "off"])
    assert run.stutters and not run.column("SELECT 1 FROM stacks")


@pytest.mark.parametrize("name", ["freeze", "deadlock"])
def test_a_frame_that_never_ends_has_its_cause_and_line(tmp_path, name):
    path = tmp_path / "run.db"
    command = [*hitches.as_ordinary_user(), *recorder(path), PROGRAM, 20, name]
    with subprocess.Popen([str(word) for word in command], env=build.environment(), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert [process.stdout.readline() for _ in range(2)] == ["20\n", "frozen\n"]
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.terminate()
        hitches.skip_without_perf(process.stderr.read())

    stutter = hitches.report(path)["stutters"][0]
    assert stutter["unfinished"] and hitches.is_named(name, stutter)
    assert stutter["cause"] != "unknown" and has_its_cause(name, stutter)

    cpu_time = hitches.report(path, "--frame", 20)["counters"]["thread-time"]
    assert (cpu_time > 50e6) == (name == "freeze")
