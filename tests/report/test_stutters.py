# SPDX-License-Identifier: MIT
"""Which frames are stutters, and what they are put down to."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from report.synthetic import MS, causes, edit, frame, report, run_of, timed, write

reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def around(stutter, usual=10):
    return [usual] * 29 + [stutter] + [usual] * 30


@pytest.mark.parametrize("slow, cause, evidence", [
    (frame(52, shader_time=42), "shader", "first draw with a new program took 42.00 ms"),
    (frame(52, shader_time=42, program_links=2), "shader", "2 new programs took 42.00 ms"),
    (frame(50, upload_time=40, texture_upload_bytes=64 << 20, minor_faults=16384), "upload",
     "uploading 64.00 MiB took 40.00 ms"),
    (frame(50, readback_time=40, off_cpu_time=40), "readback", "reading back data took 40.00 ms"),
    (frame(50, gpu_wait_time=40, off_cpu_time=40), "gpu-wait", "waiting for the GPU took 40.00 ms"),
    (frame(50, swap_time=40, off_cpu_time=40, major_faults=9), "swap", "the swap took 40.00 ms"),
    (frame(50, off_cpu_time=40, involuntary_switches=2), "off-cpu",
     "slept for an extra 40.00 ms"),
    (frame(50, off_cpu_time=40, run_queue_time=None), "off-cpu", "slept or waited"),
    (frame(50, off_cpu_time=40, swap_time=40, run_queue_time=40), "off-cpu", "waited for a CPU"),
    (frame(50, off_cpu_time=40, driver_wait_time=40, program_links=1), "shader",
     "took 40.00 ms, on the driver's thread"),
    (frame(50, off_cpu_time=40, driver_wait_time=40, buffer_upload_bytes=99 << 20), "upload",
     "on the driver's thread"),
    (frame(50, off_cpu_time=40, driver_wait_time=40, draw_calls=900), "driver",
     "draws (draw-calls) rose 900 times"),
    (frame(50, off_cpu_time=40, swap_time=40, ps_invocations=148, draw_calls=160), "swap",
     "fragments (ps-invocations) rose 148 times"),
    (frame(50, off_cpu_time=40, run_queue_time=39), "off-cpu", "waited for a CPU"),
    (frame(50, off_cpu_time=40, gpu_time=39, ps_invocations=5), "gpu-wait",
     "waited an extra 40.00 ms for rendering; fragments (ps-invocations) rose 5 times"),
    (frame(50, off_cpu_time=40, swap_time=40, gpu_time=39), "swap",
     "the GPU took an extra 39.00 ms, with no jump in fragments"),
    (frame(50, minor_faults=30000), "page-faults", "30,000 page faults"),
    (frame(50, off_cpu_time=40, major_faults=20), "page-faults", "20 faults that read a disk"),
    (frame(50, minor_faults=50), "program", "40.00 ms of extra CPU work"),
    (frame(60, upload_time=12, minor_faults=12000), "program", "38.00 ms of extra CPU work"),
    (frame(110, off_cpu_time=60, run_queue_time=60), "program", "60.00 ms waiting for a CPU"),
    (frame(50, minor_faults=3000), "unknown", "3,000 page faults"),
    (frame(50, shader_time=20, upload_time=20), "unknown", "no one cause"),
    (frame(50, swap_time=None), "unknown", "not all recorded"),
])
def test_causes(db, slow, cause, evidence):
    [stutter] = report(write(db, around(slow)))["stutters"]

    assert (stutter["frame"], stutter["cause"], stutter["usual_duration"]) == (30, cause, 10 * MS)
    assert evidence in stutter["evidence"]


@pytest.mark.parametrize("offset", [1, 5, 11, 30])
def test_a_stutter_just_after_a_step_loses_what_it_exceeds_the_new_scene_by(db, offset):
    durations = [3] * 100 + [20] * 100
    durations[100 + offset] = 50
    [stutter] = report(write(db, durations))["stutters"]
    assert (stutter["frame"], stutter["lost"]) == (101 + offset, 30 * MS)


def test_probes_in_a_run_of_heavy_frames_neither_cut_it_nor_pass_for_usual(db):
    heavy, probes = range(41, 61), "(20, 44, 45, 48, 53, 58, 80)"
    frames = [frame(60, swap_time=50, off_cpu_time=50, draw_calls=90) if number in heavy
              else frame(draw_calls=1) for number in range(1, 100)]
    timed(db, frames, [run_of("shadows", number, draws=90 if number in heavy else 1)
                       for number in range(1, 100)])
    edit(db, f"""UPDATE frames SET probe = duration - 9e6 WHERE frame IN {probes};
                 INSERT INTO probes SELECT 1, frame, 0 FROM frames WHERE probe""")
    [stutter] = report(db)["stutters"]

    assert (stutter["frame"], stutter["frames"], stutter["lost"]) == (41, 20, 20 * 50 * MS)
    assert stutter["evidence"].endswith("rose 90 times, most in the pass 'shadows'")


def test_a_gpus_timestamps_do_not_make_a_sleep_a_wait_for_it(db):
    """They run on while the GPU stands idle."""
    write(db, around(frame(50, off_cpu_time=40, gpu_time=40)))
    edit(db, "UPDATE contexts SET renderer = 'AMD Radeon RX 6800'")
    assert causes(db) == {30: "off-cpu"}


@pytest.mark.parametrize("lag, evidence", [
    (1, "; fragments (ps-invocations) rose 148 times in frame 29"),
    (2, "; fragments (ps-invocations) rose 148 times in frame 28"),
    (3, "the swap took 40.00 ms"),
])
def test_a_swap_waits_for_the_work_of_frames_in_flight(db, lag, evidence):
    frames = around(frame(50, swap_time=40, off_cpu_time=40, ps_invocations=1000),
                    frame(10, ps_invocations=1000))
    frames[29 - lag] = frame(10, ps_invocations=148_000)
    [stutter] = report(write(db, frames))["stutters"]

    assert stutter["frame"] == 30 and stutter["evidence"].endswith(evidence)


def test_so_does_a_call_that_is_not_timed(db):
    frames = around(frame(50, off_cpu_time=40, gpu_time=39, ps_invocations=1000),
                    frame(10, ps_invocations=1000))
    frames[28] = frame(10, ps_invocations=148_000)
    [stutter] = report(write(db, frames))["stutters"]

    assert stutter["cause"] == "gpu-wait" and stutter["evidence"].endswith("148 times in frame 29")


@pytest.mark.parametrize("slow, cause", [
    (frame(33.3, swap_time=11, off_cpu_time=11), "program"),
    (frame(33.3, swap_time=11, off_cpu_time=31.3), "off-cpu"),
    (frame(33.3, swap_time=31.3, off_cpu_time=31.3), "swap"),
])
def test_a_missed_refresh_is_not_put_down_to_the_usual_wait(db, slow, cause):
    usual = frame(16.7, swap_time=14.7, off_cpu_time=14.7)
    assert causes(write(db, around(slow, usual))) == {30: cause}


@pytest.mark.parametrize("counters, slow, cause", [
    ("draw-calls", frame(50), "unknown"), ("cpu", frame(50, off_cpu_time=40), "unknown"),
    ("api", frame(50), "unknown"), ("shader-time", frame(50, shader_time=40), "shader"),
    ("api,off-cpu-time", frame(50, off_cpu_time=40), "off-cpu"),
])
def test_with_few_counters_nothing_is_guessed(db, counters, slow, cause):
    assert causes(write(db, around(slow), counters=counters)) == {30: cause}


@pytest.mark.parametrize("frames, stutters", [
    ([10] * 50 + [40] * 50 + [10] * 50, []),
    ([10] * 50 + [40] * 2, []),
    ([10, 30] * 50, [2]),
    ([10, 10, 60] * 60, [3]),
    ([16.7] * 70 + [200] * 20 + [16.7] * 70, [71]),
    ([16.7] * 99 + [200] * 60 + [16.7] * 99, [100]),
    (([6.9] * 99 + [13.9]) * 3, [100, 200, 300]),
    (around(5.56, usual=2.78), [30]),
    ([10 + step for step in range(100)], []),
    (around(4, usual=0.02), []),
    (around(115, usual=100), []),
    ([10, 90, 10], []),
    ([50] + [10] * 30 + [50], [1, 32]),
    ([10] * 40 + [50] * 6 + [10] * 40, [41]),
    (([10] * 9 + [50]) * 5 + [10], [10, 20, 30, 40, 50]),
    ([10] * 20 + [None] * 500 + [50] + [10] * 20, [521]),
], ids="scene last-scene alternation judder freeze long-freeze 144Hz 360Hz ramp microseconds slight"
       " short ends burst regular gap".split())
def test_shapes(db, frames, stutters):
    assert sorted(causes(write(db, frames))) == stutters


@pytest.mark.parametrize("frames, expected", [
    ([10] * 70 + [200] * 20 + [10] * 70, (20, None, False, 3800)),
    ([10, 10, 60] * 60, (60, 3, True, 3000)),
    (([10] * 3 + [30] * 2) * 20 + [10] * 9, (40, 5, True, 800)),
    (([10] * 99 + [30]) * 6, (1, 100, False, 20)),
], ids=["freeze", "judder", "judder-of-pairs", "recurring"])
def test_an_episode_has_its_frames_and_period(db, frames, expected):
    result = report(write(db, frames))
    worst = result["stutters"][0]

    assert (worst["frames"], worst["period"], worst["judder"], worst["lost"] / MS) == expected
    assert worst["cause"] == "program"
    assert result["hitch_share"] == pytest.approx(1 - 10 * len(frames) / sum(frames))


def test_a_hitch_inside_a_judder_keeps_its_own_cause(db):
    frames = [10, 10, 30] * 40
    frames[59] = frame(400, shader_time=390)
    assert causes(write(db, frames)) == {3: "program", 60: "shader"}


@reusing_files
@given(st.integers(0, 999), st.lists(st.tuples(st.integers(70, 200), st.floats(1.6, 3)),
                                     min_size=1, max_size=4))
def test_lasting_steps_are_phases(db, seed, steps):
    generator, frames, level, starts = random.Random(seed), [], 10, []
    for length, ratio in steps:
        starts.append(len(frames) + 1)
        frames += [level * generator.uniform(0.95, 1.05) for _ in range(length)]
        level = level * ratio if level < 20 else level / ratio
    result = report(write(db, frames))

    assert [phase["frame"] for phase in result["phases"]] == starts
    assert (result["stutters"], result["hitch_share"]) == ([], 0)


def test_a_window_is_judged_alone_and_without_its_first_frame(db):
    write(db, [10] * 40 + [300] + [60] * 3 + [10] * 42)
    edit(db, "UPDATE frames SET window = 2, frame = frame - 41 WHERE frame BETWEEN 41 AND 44;"
             "UPDATE frames SET window = 3, frame = frame - 45 WHERE frame > 44;"
             "UPDATE frames SET duration = 9 * duration WHERE window = 3 AND frame = 7;"
             "INSERT INTO windows (id, process) VALUES (2, 1), (3, 1);"
             "CREATE INDEX users_own ON frames (duration, time)")
    assert [(each["window"], each["frame"]) for each in report(db)["stutters"]] == [(3, 7)]


@reusing_files
@given(st.integers(0, 999), st.lists(st.floats(0.01, 100), min_size=1, max_size=5),
       st.floats(0, 0.12))
def test_scenes_with_jitter_have_no_stutters(db, seed, levels, jitter):
    generator = random.Random(seed)
    frames = [level * generator.gauss(1, jitter) for level in levels for _ in range(100)]
    assert len(causes(write(db, frames))) <= 1


@reusing_files
@given(st.integers(0, 999), st.floats(0.01, 100), st.sets(st.integers(1, 39)))
def test_every_spike_is_found_and_the_worst_is_first(db, seed, level, slots):
    generator = random.Random(seed)
    frames = [level * generator.uniform(0.9, 1.1) for _ in range(320)]
    for slot in slots:
        frames[8 * slot - 1] += generator.uniform(1, 3) * max(10, 2 * level)
    stutters = report(write(db, frames))["stutters"]
    delays = [round(each["lost"] / 10) for each in stutters]

    assert {each["frame"] for each in stutters} == {8 * slot for slot in slots}
    assert delays == sorted(delays, reverse=True)
