# SPDX-License-Identifier: MIT
"""Programs on llvmpipe, through the real recorder."""

import re

import pytest

from report import programs
from report.synthetic import diff, report
from support import build
from support.gl import gl
from support.recording import record, recorder
from support.scene import debug_group

pytestmark = pytest.mark.timed

WAITS = {"off-cpu", "swap", "gpu-wait", "unknown"}


def test_planted_stutters_get_their_causes(db):
    """Other tests can starve the program. What then judders or waits for a CPU is not judged."""
    verdicts = []
    for seed in range(1, 7):
        planted = programs.plan(seed, each=5)
        record(db, programs.play, max(planted) + 20, planted)
        stutters = report(db)["stutters"]
        for frame, cause in planted.items():
            found = [each for each in stutters if each["frame"] <= frame <= each["last_frame"]]
            if not any(each["judder"] or "waited for a CPU" in each["evidence"] for each in found):
                verdicts.append([each["cause"] for each in found] == [cause])
        if len(verdicts) >= 80:
            break

    assert len(verdicts) >= 80 and sum(verdicts) >= 0.95 * len(verdicts)


def test_a_steady_run_stutters_only_where_it_was_held_up(db):
    durations = record(db, programs.play, 1000, {}).frames("duration")
    found, fast = report(db)["stutters"], sorted(durations)[len(durations) // 10]

    # Whatever else runs on the machine can really hold a frame up, but only by making it wait.
    assert all(durations[each["worst_frame"]] > 1.5 * fast for each in found)
    assert sum(each["cause"] not in WAITS for each in found) <= 3


def flood_one_pass():
    game = programs.Game()
    for frame in range(60):
        game.render(64)
        with debug_group(b"Smoke"):
            game.render_heavily(*((game.layers_to_stutter * 4,) if frame == 40 else (1, 64)))
        game.context.swap()
    gl.Finish()


def test_a_slow_swap_names_the_counter_and_pass_that_jumped(db):
    record(db, flood_one_pass)
    [worst] = [each for each in report(db)["stutters"]
               if each["frame"] <= 40 <= each["last_frame"] and not each["judder"]]

    assert re.search(r"fragments \S+ rose [\d,]+ times, most in the pass 'Smoke'",
                     worst["evidence"])


def test_the_heavy_pass_ranks_first(db):
    record(db, programs.play, 60, {}, programs.SIDE)
    passes = report(db)["passes"]

    assert passes[0]["name"] == "Lighting"
    assert {each["name"]: each["per_frame"]["draws"] for each in passes} == {
        "Lighting": 1, "Shadows": 1, "Interface": 6}


@pytest.mark.parametrize("frames, draws, status",
                         [(30, 100, 0), (75, 100, 0), (30, 101, 0), (75, 102, 1)])
def test_a_gate_of_1_percent_on_counts(base, db, frames, draws, status):
    record(base, programs.draw_steadily, 30, 100)
    record(db, programs.draw_steadily, frames, draws)
    gates = [f"--fail-above={name}=1%" for name in ("draw-calls", "ia-vertices", "samples-passed")]
    result = diff(base, db, *gates, status=status)

    assert [gate["failed"] for gate in result["gates"]
            if not gate["startup_only"]] == [bool(status)] * 3
    assert result["passes"][0]["draws"]["change_percent"] == pytest.approx(draws - 100)


def test_glmark2(db):
    scenes = [f"--benchmark={scene}:nframes=60" for scene in ("build", "texture", "shadow")]
    build.run(*recorder(db), "glmark2", "--size", "200x200", *scenes)
    result, text = report(db), build.glperfmon("report", db).stdout

    assert (result["frames"], len(result["windows"]), result["startup"]["frames"]) == (180, 1, 1)
    assert result["bound"] != "unknown" and len(result["stutters"]) <= 18
    assert text.startswith("Command     glmark2 --size 200x200 ") and "Frames      179 in " in text


def test_the_recipe_in_the_manual(tmp_path):
    [recipe] = re.findall(r"```sh\n(#!.*?)```", (build.SOURCE / "docs/ci.md").read_text(), re.S)

    def check(base_model, new_model, status):
        for name, model in (("base", base_model), ("new", new_model)):
            (tmp_path / name).write_text(
                f"#!/bin/sh\nexec glmark2 --size 64x64 -b build:nframes=20:model={model}\n")
            (tmp_path / name).chmod(0o755)
        path = f"{build.BUILD}:{build.environment()['PATH']}"
        return build.run("sh", "-c", recipe, "gate", "./base", "./new", cwd=tmp_path, status=status,
                         env={"PATH": path, "DISPLAY": None, "LIBGL_ALWAYS_SOFTWARE": None}).stdout

    assert "FAIL" not in check("cube", "cube", 0)
    assert "FAIL ia-vertices" in check("cube", "horse", 1)
    assert (tmp_path / "report.html").exists()
