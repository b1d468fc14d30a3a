# SPDX-License-Identifier: MIT
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from report.synthetic import MS, diff, edit, frame, run_of, write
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
    assert changes["frame-time"]["interval_percent"] == [0, 0]


def test_passes_compare_per_frame(base, db):
    write(base, [10] * 10, [run_of(name, n, 2) for n in range(11) for name in ("kept", "gone")])
    write(db, [10] * 40, [run_of(name, n, 3) for n in range(41)
                          for name in ["kept"] * 2 + ["new"]])
    passes = diff(base, db)["passes"]

    assert [(each["name"], each["cpu_time"]["base"] / MS, each["cpu_time"]["new"] / MS)
            for each in passes] == [("kept", 2, 6), ("new", 0, 3), ("gone", 2, 0)]
    assert "+200.00%       ±0.00%  kept: cpu-time\n" in gate(base, db, status=0)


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
    ("DELETE FROM recording WHERE key = 'status'", "cut short"),
])
def test_notices(base, db, sql, words):
    assert diff(drawing(base, [1]), drawing(db, [1]))["notices"] == []
    edit(db, sql)
    [notice] = diff(base, db)["notices"]
    assert words in notice and notice in gate(base, db, status=0)


@pytest.mark.parametrize("memory, length", [(0, 40), (0, 1000), (0.9, 1000), (0.98, 1000)])
def test_the_interval_holds_the_true_change_though_frames_are_correlated(base, db, memory, length):
    generator = random.Random(1)

    def frames(level):
        drift = generator.gauss(0, 1)
        for _ in range(length):
            drift = memory * drift + generator.gauss(0, (1 - memory**2) ** 0.5)
            yield level * (1 + 0.05 * drift)

    intervals = [diff(write(base, frames(10), counters="frames"),
                      write(db, frames(12), counters="frames"))["counters"][0]["interval_percent"]
                 for _ in range(100)]
    ideal_width = 2 * 1.96 * 120 * 0.05 * (2 / length * (1 + memory) / (1 - memory)) ** 0.5

    assert sum(low <= 20 <= high for low, high in intervals) >= 90
    assert sum(high - low for low, high in intervals) / 100 < 1.5 * ideal_width
