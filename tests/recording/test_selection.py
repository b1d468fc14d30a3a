# SPDX-License-Identifier: MIT
"""-e, and the other options of `record` and `stat`."""

import pytest

from recording.programs import run_ramp
from support import build, drivers
from support.recording import record, recorder


def names_in(recording):
    return recording.column("SELECT name FROM counters")


@pytest.mark.parametrize("options, names", [
    (["-e", " Draw-Calls , CLEARS,,\r\n", "-e", "draw-calls"], ["draw-calls", "clears"]),
    (["-e", "m*-faults"], ["minor-faults", "major-faults"]),
    (["-e", "vertices-per-draw"], ["vertices-per-draw"]),
])
def test_names_and_globs(db, options, names):
    recording = record(db, run_ramp, 3, options=options)
    assert names_in(recording) == names
    assert None not in recording.frames(names[0])


def test_the_default_polls_no_register_and_opens_no_device(db):
    recording = record(db, run_ramp, 3, **build.on_fake_amdgpu())

    assert set(recording.column("SELECT group_name FROM counters")) == {"cpu", "api", "pipeline",
                                                                        "drm"}
    assert names_in(recording)[-6:] == ["gpu-time", "samples-passed", "ia-vertices",
                                        "ps-invocations", "engine-gfx-time", "engine-compute-time"]


def test_every_counter_at_once(db):
    recording = record(db, run_ramp, 4, options=["-e", "*"])
    assert len(names_in(recording)) > 45
    assert recording.frames("vertices-per-draw") == [3.0] * 4


@pytest.mark.parametrize("options, cause", [
    (["-e", "draw-cals"], "no counter 'draw-cals'; the nearest are draw-calls, "),
    (["-e", "DRAW_CALLS"], "no counter 'DRAW_CALLS'; the nearest are draw-calls, "),
    (["-e", "faults"], "the nearest are minor-faults, major-faults "),
    (["-e", "frames,zzz*"], "no counter 'zzz*'"),
    (["-e", " , "], "-e names no counter"),
    (["-e", "x" * 256], "longer than the limit of 255"),
    (["-e", "frames," * 3000], "longer than the limit of 16382"),
    (["--frame-on", "clear"], "--frame-on takes swap, finish, flush, readpixels, gremedy or itt"),
    (["--duration", "0"], "--duration must be above 0"),
    (["--duration", "1,5"], "--duration takes a time"),
    (["--delay", "-1"], "--delay takes a time"),
    (["--delay", "nan"], "--delay takes a time"),
])
def test_bad_options_are_refused_before_the_program_starts(db, options, cause):
    result = build.run(*recorder(db, *options), "echo", "started", status=2)
    assert result.stdout == "" and cause in result.stderr and result.stderr.count("\n") == 1


def test_too_many_counters_are_refused(db):
    result = build.run(*recorder(db, "-e", "cb?"), "true", status=2, **build.on_fake_amdgpu())
    assert "counters are more than the limit of 1000" in result.stderr


def test_a_group_that_only_the_program_has_takes_turns_too(db):
    on_radeonsi = ["env", *(f"--unset={name}" for name in drivers.variables(build.BUILD)),
                   f"LD_PRELOAD={build.preloaded(build.FAKE_AMDGPU)}"]
    recording = record(db, run_ramp, 20, options=["-e", "GRBM_*,frames"], wrapper=on_radeonsi)

    assert recording.frames("frames") == [1] * 20
    assert recording.frames(names_in(recording)[-1]).count(None) >= 19


@pytest.mark.parametrize("name", ["SQ_004", "my.counter", "engine-gfx-time", "gpu-load"])
def test_names_that_the_program_might_supply_are_reported_if_never_seen(db, name):
    recording = record(db, run_ramp, 2, options=["-e", f"frames,{name}"])

    assert names_in(recording) == ["frames"]
    assert recording.stderr.count("never seen") == 1 and f"'{name}'" in recording.stderr
