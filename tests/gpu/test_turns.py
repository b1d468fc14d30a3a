# SPDX-License-Identifier: MIT
"""Counters that do not fit together take turns over frames, on radeonsi over the fake kernel."""

import json
import re

import pytest
from hypothesis import given, settings, strategies as st

from support import amd_events, build, client, perfmon, scene
from support.amd_events import CHIPS
from support.contexts import current_context
from support.gl import gl
from support.recording import record

NAVI21 = build.on_fake_amdgpu("navi21", amd_events.script("navi21"))
CULL_RATES = "view-cull-rate,face-cull-rate,clip-rate"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "turns.db"


def draw_frames(draws, rebinds=False):
    """Frame 0 sets up, and each later one makes its number of draws."""
    context = current_context("core")
    scene.prepare()
    for count in [0, *draws]:
        for _ in range(count):
            scene.draw()
            if rebinds:
                context.release()
                context.make_current()
        context.swap()


def columns(recording):
    """{counter: its value in each frame after start-up}"""
    names = recording.column("SELECT name FROM counters")
    return {name: recording.frames(name)[1:] for name in names}


@pytest.mark.parametrize("chip", CHIPS)
def test_every_metric_has_its_turn_and_the_right_value(db, chip):
    recording = record(db, draw_frames, [1] * 24, options=["-e", "amdgpu-metrics,draw-calls"],
                       **build.on_fake_amdgpu(chip, amd_events.script(chip)))
    version, = recording.column("SELECT version FROM contexts")
    values = columns(recording)

    assert values.pop("draw-calls") == [1] * 24
    assert None not in values["waves"] and None in values["clip-rate"]
    assert {name: list(set(column) - {None}) for name, column in values.items()} == {
        name: [pytest.approx(value)]
        for name, value in amd_events.metrics(chip, amd_events.mesa_major(version)).items()}


def names_by_group():
    current_context("core")
    names = {}
    for name, counter in perfmon.counters().items():
        names.setdefault(counter.group_name, []).append(name)
    return {group: names[group][:24] for group in ("GRBM", "PA_SU", "SQ", "SQ_PS", "SQ_VS")}


@pytest.fixture(scope="module")
def driver_names():
    return client.call(names_by_group, **NAVI21)


@settings(max_examples=5)
@given(data=st.data())
def test_any_choice_is_measured_within_the_limits(tmp_path_factory, driver_names, data):
    limits = {"GRBM": 2, "PA_SU": 4, "SQ": 16, "SQ_PS": 16, "SQ_VS": 16}
    chosen = {group: data.draw(st.lists(st.sampled_from(names), unique=True, max_size=20))
              for group, names in driver_names.items()}
    patterns = ",".join(["frames", *(name for names in chosen.values() for name in names)])
    recording = record(tmp_path_factory.mktemp("turns") / "a.db", draw_frames, [1] * 20,
                       options=["-e", patterns], **NAVI21)
    values = columns(recording)

    assert "incompatible" not in recording.stderr
    assert all(set(values[name]) - {None} for name in patterns.split(","))
    for frame in range(20):
        active = {group: sum(values[name][frame] is not None for name in names)
                  for group, names in chosen.items()}

        # No counter waits while its group has room.
        assert sum(bool(active[group]) for group in ("SQ", "SQ_PS", "SQ_VS")) <= 1
        for group, count in active.items():
            assert count == min(limits[group], len(chosen[group])) or (not count and "SQ" in group)


def test_work_that_alternates_is_seen_from_both_sides(db):
    values = columns(record(db, draw_frames, [1, 0] * 40, options=["-e", CULL_RATES], **NAVI21))

    # A frame with no draw has no rate, so fair turns give each rate about half of the others.
    assert 12 <= values["face-cull-rate"].count(39) <= 28
    assert 12 <= values["clip-rate"].count(2) <= 28


def test_a_frame_in_which_the_context_is_released_keeps_one_turn(db, driver_names):
    names = driver_names["PA_SU"][8:14]
    values = columns(record(db, draw_frames, [3] * 8, True, options=["-e", ",".join(names)],
                            **build.on_fake_amdgpu("navi21", "event_per_draw.pa_su.11 = 5")))

    assert set(values[names[3]]) == {3 * 5 * 4, None}


def release_in_one_frame_of_two():
    context = current_context("core")
    scene.prepare()
    for releases in (False, True, False):
        scene.draw()
        if releases:
            context.release()
            context.make_current()
        scene.draw()
        context.swap()


def test_the_rate_of_a_part_of_a_frame_does_not_pass_for_the_frames(db):
    recording = record(db, release_in_one_frame_of_two, options=["-e", "waves,l2-hit-rate"],
                       **NAVI21)

    assert columns(recording) == {"waves": [64, 64], "l2-hit-rate": [None, 73]}


def test_stat_gives_each_share_and_marks_partial_totals(driver_names):
    names = driver_names["GRBM"][1:4]

    def stat(*options):
        return build.glperfmon(
            "stat", "-e", ",".join(["draw-calls", *names]), *options, "-o", "-", "--",
            *client.command(draw_frames, [1] * 19),
            **build.on_fake_amdgpu("navi21", "event_per_draw.grbm.2 = 7", **client.environment())
        ).stdout

    assert re.search(rf"{names[1]} +≥ (63|70) .*\(in 10 frames, 50.0%\)", text := stat())
    assert re.search(r"draw-calls +20 [^(]*\n", text)
    assert {counter["name"]: (counter["share"], counter["partial"])
            for counter in json.loads(stat("--json"))["counters"]} == {
        "draw-calls": (1, False), names[0]: (1, False), **dict.fromkeys(names[1:], (0.5, True))}


def monitor_one_frame_of_three():
    context = current_context("core")
    scene.prepare()
    monitor = perfmon.Monitor("l2-hit-rate")
    context.swap()
    with monitor:
        scene.draw()
    context.swap()
    scene.draw()
    context.swap()
    assert gl.GetError() == gl.NO_ERROR and monitor.result() == {"l2-hit-rate": 73}


def test_the_programs_own_monitor_comes_first(db):
    recording = record(db, monitor_one_frame_of_three, options=["-e", f"waves,{CULL_RATES}"],
                       **NAVI21)

    assert recording.frames("waves")[1:] == [None, 32]
