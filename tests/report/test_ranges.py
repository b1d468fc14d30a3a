# SPDX-License-Identifier: MIT
"""--from and --to."""

import csv
import json

import pytest
from hypothesis import given, settings, strategies

from support.build import glperfmon
from .synthetic import MS, diff, edit, frame, run_of, timed


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A menu of 100 frames at 10 ms until 1.5 s, then 100 of play at 20 ms."""
    path = timed(tmp_path_factory.mktemp("ranges") / "glperfmon.db",
                 [frame(10, draw_calls=1)] * 100 + [frame(20, draw_calls=7)] * 100,
                 [run_of("menu" if n <= 100 else "world", n) for n in range(1, 201)])
    edit(path, f"""
        INSERT INTO marks VALUES ({1500 * MS}, 'Play'), ({1000 * MS}, 'lap'), ({2500 * MS}, 'lap');
        INSERT INTO labels VALUES (1, 'task', '', 'think');
        INSERT INTO tracks VALUES (1, 1, 1, NULL);
        INSERT INTO spans SELECT 1, time, duration / 10, frame, 1, NULL, NULL FROM frames""")
    return path


def part(path, *options):
    return json.loads(glperfmon("report", path, "--json", *options).stdout)


@pytest.mark.parametrize("options, first, last", [
    (["--from", "f101"], 101, 200),
    (["--from", "1.5s"], 101, 200),
    (["--from", " 1500 ms "], 101, 200),
    (["--from", "play"], 101, 200),
    (["--to", "Play"], 0, 100),
    (["--from", "F7", "--to", "f7"], 7, 7),
    (["--from", "1.495", "--to", "f9999"], 101, 200),
    (["--from", "lap", "--to", "lap"], 51, 150),
    (["--from", "f60", "--to", "lap"], 60, 150),
])
def test_a_range_is_of_times_frames_or_marks(game, options, first, last):
    report = part(game, *options)

    assert (report["range"]["first_frame"], report["range"]["last_frame"]) == (first, last)
    assert report["frames"] == report["windows"][0]["frames"] == last - first + 1


def test_every_figure_is_of_the_range(game):
    report = part(game, "--from", "play", "--to", "f150")

    assert report["fps"] == 50
    assert [each["name"] for each in report["passes"]] == ["world"]
    assert [(task["count"], task["median"]) for task in report["tasks"]] == [(50, 2 * MS)]
    assert "frames 101 to 150, from 1.50 s to 2.50 s" in glperfmon(
        "report", "--from", "play", "--to", "f150", cwd=game.parent).stdout


def test_diff_finds_a_mark_in_each_run(game, tmp_path):
    later = timed(tmp_path / "later.db", [frame(10)] * 150 + [frame(20, draw_calls=7)] * 20)
    edit(later, f"INSERT INTO marks VALUES ({2000 * MS}, 'play')")

    diff(game, later, "--from", "play", "--fail-above", "draw-calls=0%")
    diff(later, game, "--from", "play", "--fail-above", "draw-calls=0%")
    diff(later, game, "--fail-above", "draw-calls=0%", status=1)


def test_exports_keep_to_the_range_and_take_their_format_from_the_name(game, tmp_path):
    for name in "a.CSV", "a.json":
        glperfmon("export", "--from", "f5", "--to", "f7", "-o", tmp_path / name, cwd=game.parent)
    rows = csv.DictReader((tmp_path / "a.CSV").read_text().splitlines())
    events = json.loads((tmp_path / "a.json").read_text())["traceEvents"]

    assert [row["frame"] for row in rows] == ["5", "6", "7"]
    assert sorted(event["name"] for event in events if event["ph"] == "X") == sorted(
        ["frame", "menu", "think"] * 3)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(strategies.integers(1, 3400 * MS))
def test_two_ranges_that_meet_have_everything_once(game, ns):
    halves = [part(game, option, f"{ns / 1e9:.9f}s") for option in ("--to", "--from")]

    assert sum(half["frames"] for half in halves) == 201
    assert sum(task["count"] for half in halves for task in half["tasks"]) == 201


@pytest.mark.parametrize("options, message", [
    (["--from", "boss"], "no mark 'boss'. Its marks: lap, Play, lap"),
    (["--from", "2s", "--to", "1s"], "--to must come after --from"),
    (["--from", "f9", "--to", "f8"], "--to must come after --from"),
    (["--from", "1h"], "no frames in that range: they go from f0 at 0.00s to f200 at 3.48s"),
    (["--from", "f201"], "no frames in that range"),
    (["--to", "-1"], "takes a time (12.5s), a frame (f120) or a mark"),
])
def test_a_range_that_names_nothing_is_refused(game, options, message):
    assert message in glperfmon("report", game, *options, status=2).stderr
