# SPDX-License-Identifier: MIT
"""What report and export make of stacks."""

import contextlib
import re
import shutil
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import build

from . import hitches
from .hitches import Run, line_of

pytestmark = pytest.mark.timed


@pytest.fixture(scope="module")
def run(tmp_path_factory, x_display):
    names = ["timer", "work", "timer", "texture", "timer"]
    return Run(tmp_path_factory.mktemp("output"), names, spacing=45).needing_perf()


def changed(run, folder, *statements):
    shutil.copy(run.path, path := folder / "changed.db")
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(*statement if isinstance(statement, tuple) else [statement])
    return path


def test_stutters_of_one_cause_and_place_are_one_line_ranked_by_time_lost(run):
    places = run.report["places"]
    assert [place["time_lost"] for place in places] == sorted(
        (place["time_lost"] for place in places), reverse=True)
    assert sum(place["count"] for place in places) == len(run.report["stutters"])

    sleeps = [s for s in run.report["stutters"] if hitches.is_named("timer", s)]
    (group,) = [place for place in places if hitches.is_named("timer", place)]
    assert group["count"] == len(sleeps) > 1 and group["frame"] == sleeps[0]["frame"]
    assert re.search(rf"ms +{len(sleeps)}x  off-cpu +frames? {group['frame']}\S* "
                     r"sleeping on a timer +doze \({}:{}\)\n".format(*line_of("timer")), run.text())


def test_steady_cost_is_per_frame_and_without_the_stutters(run):
    costs = {function["function"]: function for function in run.report["functions"]}
    assert 1e6 < costs["update_particles"]["time"] < 3.5e6
    assert costs["update_particles"]["file"].endswith("hitches.c")
    assert re.search(r"ms  update_particles \(hitches.c:\d+\)", run.text())
    if {name for name, _ in run.stutters} >= {"work", "texture"}:
        assert "plan_paths" not in costs


def test_the_drivers_share_is_apart(tmp_path):
    run = Run(tmp_path, ["texture"], options=["--stacks", "always"],
              env={"HITCHES_EACH_FRAME": "texture"}, spacing=4).needing_perf()
    costs = {function["function"]: function["time"] for function in run.report["functions"]}
    assert costs["GL driver"] > 5e6 and costs.get("stream_terrain", 0) < 1e6


def test_folded_stacks_add_up_to_the_samples(run):
    lines = [re.fullmatch(r"hitches;(.+) (\d+)", line)
             for line in run.export("folded").splitlines()]
    assert all(lines) and len({line[1] for line in lines}) == len(lines)
    assert any(line[1].endswith("main;update_particles") for line in lines)
    assert [1000 * sum(int(line[2]) for line in lines)] == run.column(
        "SELECT sum(weight) FROM stack_samples WHERE is_steady AND activity = 'running'")


def test_one_frame_has_its_counters_calls_and_stacks(run):
    frame = run.named("texture")["frame"]
    text = run.text("--frame", frame)
    for words in ("Stutter     upload", "texture-upload-bytes", 'glTexSubImage2D, texture',
                  "stream_terrain ({}:{})".format(*line_of("texture")), "Stacks      account for"):
        assert words in text

    frame = run.named("timer")["frame"]
    shown = hitches.report(run.path, "--frame", frame)
    assert shown["stutter"] == run.named("timer")
    assert shown["counters"]["thread-time"] == run.frames("thread-time")[frame]
    assert shown["stacks"][0]["activity"] == "timer"
    assert 20e6 < shown["stacks"][0]["time"] < shown["duration"]


@pytest.mark.parametrize("options, words", [
    (["--frame", "99999"], "has no frame 99999"),
    (["--frame", "-1"], "--frame takes"),
    (["--frame", "3x"], "--frame takes"),
    (["--frame", "3", "--html", "page.html"], "--frame"),
])
def test_a_bad_frame_is_refused(run, tmp_path, options, words):
    assert words in build.glperfmon("report", run.path, *options, status=2, cwd=tmp_path).stderr


def test_names_stay_text(run, tmp_path):
    evil = "a;b\n\x1b[2Jc"
    path = changed(run, tmp_path, ("UPDATE site_lines SET function = ?1, file = ?1", [evil]),
                   ("UPDATE slow_calls SET label = ?1, source = ?1", [evil]))
    folded = build.glperfmon("export", path, "--format", "folded").stdout
    assert all(re.fullmatch(r"hitches;.+ \d+", line) for line in folded.splitlines())
    assert "a;b" not in folded
    for options in [], ["--frame", run.named("texture")["frame"]]:
        assert "\x1b" not in folded + build.glperfmon("report", path, *options).stdout


COLUMNS = {
    "modules": ["path"],
    "sites": ["id", "module", "address"],
    "site_lines": ["function", "file", "line"],
    "stacks": ["id", "site", "caller", "is_guess"],
    "stack_samples": ["weight", "stack", "activity", "target"],
    "slow_calls": ["duration", "stack", "object", "function", "width", "size"],
}


@settings(max_examples=25)
@given(st.sampled_from([(table, column) for table in COLUMNS for column in COLUMNS[table]]),
       st.sampled_from([0, 1, -1, 2**31, 2**63 - 1, -2**63]), st.integers(1, 3))
def test_damaged_stacks_give_a_report_or_an_error(run, tmp_path_factory, cell, value, every):
    path = changed(run, tmp_path_factory.mktemp("damage"), (
        "UPDATE OR IGNORE {0} SET {1} = ? WHERE length({1}) % ? = 0".format(*cell), [value, every]))
    for words in (["report"], ["report", "--json"], ["export", "--format", "folded"],
                  ["report", "--frame", run.named("texture")["frame"]]):
        result = build.glperfmon(*words, path, status=None)
        assert result.returncode == 0 or (result.returncode == 2 and "damaged" in result.stderr)
