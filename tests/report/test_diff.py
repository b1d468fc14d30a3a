# SPDX-License-Identifier: MIT
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from report.synthetic import HOSTILE, MS, diff, edit, frame, run_of, write
from support import build


def drawing(path, counts, **options):
    return write(path, [frame(draw_calls=count) for count in counts], **options)


def gate(base, new, *gates, status):
    options = [f"--fail-above={each}" for each in gates]
    result = build.glperfmon("diff", base, new, *options, status=status)
    return result.stdout + result.stderr


def test_counters_compare_per_frame_without_start_up_and_gaps(base, db):
    drawing(base, [100] * 10, startup=frame(draw_calls=9000))
    drawing(db, [110, None] * 100)
    changes = {each["name"]: each for each in diff(base, db)["counters"]}

    assert changes["draw-calls"] == {
        "name": "draw-calls", "unit": "", "startup_only": False, "base": 100, "new": 110,
        "change_percent": 10, "interval_percent": None}
    assert changes["frame-time"]["interval_percent"] is None


def test_passes_compare_per_frame(base, db):
    write(base, [10] * 10, [run_of(name, n, 2) for n in range(11) for name in ("kept", "gone")])
    write(db, [10] * 40, [run_of(name, n, 3) for n in range(41)
                          for name in ["kept"] * 2 + ["new"]])
    passes = diff(base, db)["passes"]

    assert [(each["name"], each["cpu_time"]["base"] / MS, each["cpu_time"]["new"] / MS)
            for each in passes] == [("kept", 2, 6), ("new", 0, 3), ("gone", 2, 0)]
    assert re.search(r"\+200.00% +kept: cpu-time\n", gate(base, db, status=0))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 10**8), st.integers(0, 30000), st.integers(1, 13), st.integers(1, 5))
def test_a_gate_is_exact_at_its_boundary(base, db, size, hundredths, length, repeats):
    at_limit = ([size * (10000 + hundredths)] + [0] * (length - 1)) * repeats
    limit = f"draw-calls={hundredths // 100}.{hundredths % 100:02}%"
    drawing(base, [size * 10000] + [0] * (length - 1))

    gate(base, drawing(db, at_limit), limit, status=0)
    at_limit[0] += 1
    gate(base, drawing(db, at_limit), limit, status=1)


@pytest.mark.parametrize("gates, status", [
    ([" Draw-Calls = 1.5 % "], 1), (["draw-calls=+2%"], 0),
    (["clears=0%", "draw-calls=1%", "frame-time=0%"], 1),
    (["draw-*=1%"], 1), (["API=1%"], 1), (["cpu=0%"], 0),
    (["draw-calls=1%", "no-such=1%"], 2),
    *(([text], 2) for text in ["", "draw-calls", "=1%", "draw-calls=%", "draw-calls=1"]),
    *(([f"draw-calls={limit}%"], 2)
      for limit in ["-1", "nan", "inf", "0x9", "1,5", "1.2.3", "1%", "9" * 400]),
])
def test_the_wording_of_gates(base, db, gates, status):
    gate(drawing(base, [100]), drawing(db, [102]), *gates, status=status)


def test_a_base_of_0(base, db):
    drawing(base, [0] * 9)
    assert "from 0" in gate(base, drawing(db, [0] * 8 + [1]), "draw-calls=1000%", status=1)
    assert "never counted" in gate(base, base, "draw-calls=1%", status=0)


@pytest.mark.parametrize("later", [[], [0, 0]])
def test_what_happens_only_in_start_up_is_compared_there(base, db, later):
    drawing(base, later, startup=frame(draw_calls=2))
    drawing(db, later, startup=frame(draw_calls=3))
    assert "FAIL draw-calls (in start-up): 2 to 3" in gate(base, db, "draw-calls=1%", status=1)


def test_a_rise_in_start_up_is_not_hidden_by_later_frames(base, db):
    drawing(base, [1, 0], startup=frame(draw_calls=2))
    drawing(db, [1, 0], startup=frame(draw_calls=30))
    assert "FAIL draw-calls (in start-up): 2 to 30" in gate(base, db, "draw-calls=1%", status=1)


@pytest.mark.parametrize("make, words", [
    (lambda path: drawing(path, [1], counters="cpu"), "has no values"),
    (lambda path: drawing(path, [None]), "has no values"),
    (lambda path: drawing(path, []), "after start-up"),
    (lambda path: drawing(path, [], startup=None), "has no frames"),
])
def test_a_gate_with_nothing_to_judge_gives_2(base, db, make, words):
    drawing(base, [1])
    make(db)
    for files in ((base, db), (db, base)):
        assert words in gate(*files, "draw-calls=1%", status=2)
        assert "nan" not in gate(*files, status=0)


@pytest.mark.parametrize("sql, words", [
    ("UPDATE contexts SET renderer = 'another'", "renderers differ"),
    ("UPDATE recording SET value = 'finish' WHERE key = 'frame_on'", "different calls"),
    ("UPDATE recording SET value = 5 WHERE key = 'dropped'", "dropped"),
    ("REPLACE INTO recording VALUES ('frameless_contexts', 1)", "ended no frame"),
    ("UPDATE processes SET name = 'another'", "different programs"),
    ("DELETE FROM recording WHERE key = 'status'", "cut short"),
])
def test_notices(base, db, sql, words):
    assert diff(drawing(base, [1]), drawing(db, [1]))["notices"] == []
    edit(db, sql)
    [notice] = diff(base, db)["notices"]
    assert words in notice and notice in gate(base, db, status=0)


def compiling(path, length, frames):
    return write(path, [frame(shader_compiles=frames.count(n)) for n in range(1, length + 1)])


@pytest.mark.parametrize("before, after, status", [
    ((1000, [5]), (900, [5]), 0),
    ((9, [5]), (8, [5]), 0),
    ((100, [5]), (1000, [5, 5]), 1),
    ((100, [5]), (1000, [5, 700]), 1),
    ((400, [*range(50, 401, 50)]), (990, [*range(50, 990, 50)]), 0),
    ((990, [*range(50, 990, 50)]), (400, [*range(25, 400, 25)]), 1),
], ids=["shorter", "short", "longer-and-more", "later", "recurring", "shorter-and-more-often"])
def test_rare_events_compare_as_totals(base, db, before, after, status):
    gate(compiling(base, *before), compiling(db, *after), "shader-compiles=0%", status=status)


def test_a_compile_that_moves_out_of_start_up_fails(base, db):
    write(base, [10] * 50, startup=frame(shader_compiles=1))
    assert "after start-up" in gate(base, compiling(db, 50, [9]), "shader-compiles=0%", status=1)


@pytest.mark.parametrize("gates, status", [
    (["frame-time:median=5%"], 0), (["Frame-Time : P99=50%"], 1), (["frame-time:mean=5%"], 1),
    (["hitch_share=5%"], 1), (["hitch-share=30%"], 0), (["thread-time:median=1%"], 0),
    (["thread-time:p99=1%"], 1), (["frame-time:p42=1%"], 2),
])
def test_gates_on_percentiles_and_the_hitch_share(base, db, gates, status):
    gate(write(base, [10] * 100), write(db, ([10] * 24 + [100]) * 4 + [10]), *gates, status=status)


def test_the_verdict_leads_and_names_the_pass(base, db):
    for path, shadows in ((base, 1), (db, 17)):
        write(path, [9 + shadows] * 40, [run_of(name, n, 1, cost) for n in range(41)
                                         for name, cost in (("scene", 8), ("shadows", shadows))])
    text, [finding] = gate(base, db, status=0), diff(base, db)["findings"]

    assert text.startswith("Verdict: worse\n  worse    frame-time:median: 10.00 ms to 26.00 ms")
    assert (finding["pass"], diff(db, base)["verdict"]) == ("shadows", "better")
    assert "shadows: gpu-time" in text and "scene" not in text and "clears" not in text
    assert "scene: gpu-time" in build.glperfmon("diff", "--all", base, db).stdout


@pytest.mark.parametrize("cost, change", [(17, "+12.00 ms"), (0.5, "-4.50 ms")])
def test_an_edited_shader_is_held_against_the_one_that_it_replaces(base, db, cost, change):
    for path, name, time in (base, "before", 5), (db, "after", cost):
        edit(write(path, [3 + time] * 40), f"""
            INSERT INTO probes VALUES (1, 9, 0);
            INSERT INTO segments (context, segment, window, frame, program, cpu_time, gpu_time,
                                  draws)
            VALUES (1, 1, 1, 9, '{name}', 1, {time * 1e6}, 7), (1, 2, 1, 9, 'sky', 1, 3e6, 7)""")
    [finding] = diff(base, db)["findings"]

    assert finding["summary"].endswith(f'in the program "after" in place of "before" ({change})')


def test_a_shader_that_may_replace_any_of_several_is_not_held_against_one(base, db):
    for path, times in (base, {"blur": 1, "fog": 6}), (db, {"new blur": 16, "new fog": 6}):
        write(path, [sum(times.values())] * 40)
        edit(path, "INSERT INTO probes VALUES (1, 9, 0)")
        for number, (name, time) in enumerate(times.items()):
            edit(path, f"""INSERT INTO segments (context, segment, window, frame, program, cpu_time,
                           gpu_time, draws) VALUES (1, {number}, 1, 9, '{name}', 1, {time}e6, 1)""")
    [finding] = diff(base, db)["findings"]

    assert finding["verdict"] == "worse" and "program" not in finding["summary"]


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_long_verdict_counts_what_it_leaves_out_and_keeps_what_got_better(base, db, form):
    rising = ["draw_calls", "clears", "program_binds", "texture_binds", "compute_calls",
              "shader_compiles", "program_links", "buffer_upload_bytes", "texture_upload_bytes",
              "readback_bytes"]
    for path, count in (base, 10), (db, 20):
        write(path, [frame(ia_vertices=30 - count, **dict.fromkeys(rising, count))] * 40)
    short, whole = (build.glperfmon("diff", "--format", form, *options, base, db).stdout
                    for options in ([], ["--all"]))

    assert re.search(r"worse\W+2 more; --all lists them\n\W+better\W+ia-vertices", short)
    assert len(re.findall(r"^\W+worse", whole, re.M)) == 10 and "2 more" not in whole


def test_faster_frames_are_not_worse_for_the_larger_share_of_the_same_stutter(base, db):
    for path, usual in (base, 20), (db, 5):
        write(path, [usual] * 25 + [usual + 300] + [usual] * 25)
    assert [each["verdict"] for each in diff(base, db)["findings"]] == ["better"]


def test_one_run_a_side_claims_no_small_change(base, db):
    assert diff(write(base, [10] * 40), write(db, [12] * 40))["verdict"] == "unclear"
    assert diff(base, base)["verdict"] == "same"


@pytest.mark.parametrize("before, after, status", [(0, 134, 1), (139, 134, 0), (0, 143, 0)])
def test_a_new_crash_fails(base, db, before, after, status):
    for path, ending in ((base, before), (db, after)):
        edit(drawing(path, [1]), f"UPDATE recording SET value = {ending} WHERE key = 'status'")
    assert diff(base, db, status=status)["crashed"] == bool(status)


def test_several_runs_give_a_margin_and_a_rare_false_alarm(tmp_path):
    generator = random.Random(1)

    def runs(name, level):
        """Whole runs vary by 2%, and one in twenty is spoilt by a busy machine."""
        return [write(tmp_path / f"{name}{i}.db", [level * generator.gauss(1, 0.02)
                                                   * generator.choice([1] * 19 + [1.4])] * 8,
                      counters="frames") for i in range(5)]

    same = [diff(*runs("a", 10), "--", *runs("b", 10)) for _ in range(60)]
    slower = [diff("--base", *runs("a", 10), "--new", *runs("b", 11),
                   "--fail-above=frame-time:median=5%", status=None) for _ in range(60)]
    intervals = [each["counters"][1]["interval_percent"] for each in slower]

    assert sum(each["verdict"] in ("worse", "better") for each in same) <= 3
    assert sum(each["verdict"] == "worse" and each["failed"] for each in slower) >= 54
    assert sum(low <= 10 <= high for low, high in intervals) >= 54


def test_the_fast_frames_decide_where_a_busy_machine_blurs_the_median(tmp_path):
    def runs(name, level):
        return [write(tmp_path / f"{name}{i}.db", [level + i / 50] * 20 + [level * slowdown] * 80)
                for i, slowdown in enumerate([1.0, 1.3, 1.1, 1.4, 1.2])]

    result = diff(*runs("a", 10), "--", *runs("b", 11), "--fail-above=frame-time:p10=5%", status=1)
    assert [(each["verdict"], each["name"]) for each in result["findings"]] == [
        ("worse", "frame-time:p10"), ("unclear", "frame-time:median")]


def test_markdown_keeps_names_inside_code_spans(base, db):
    name = b"` | @everyone [x](y) " + HOSTILE
    write(base, [10] * 9, [run_of(name, 1, 1, 1)])
    write(db, [90] * 9, [run_of(name, 1, 1, 900)])
    text = build.glperfmon("diff", base, db, "--format", "Markdown", "--fail-above=frame-time=1%",
                           status=1).stdout
    outside_code = re.sub(r"`[^`\n]+`", "", text)

    assert text.startswith("### glperfmon: worse, and it fails\n") and "@everyone" in text
    assert not re.search(r"[`@\[\x1b]|<(?!/?(details|summary)>)", outside_code)
    assert {line.count("|") for line in text.splitlines() if line.startswith("|")} == {5}


def test_options_may_follow_the_new_side(base, db):
    write(base, [10] * 50)
    write(db, [20] * 50)

    assert diff(base, base, "--", db, db, "--fail-above=frame-time:median=5%", status=1)["failed"]
