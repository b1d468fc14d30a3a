# SPDX-License-Identifier: MIT
"""The HTML page, in Chromium and Firefox."""

import contextlib
import functools
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from recording.test_export import draw_tangled_passes
from report import synthetic
from report.browser import chromium, firefox
from report.synthetic import HOSTILE, MS, edit, frame, opened, run_of, timed
from report.test_spans import give_spans
from stacks import hitches
from support import build, scene
from support.contexts import current_context
from support.gl import gl
from support.recording import record
from support.waiting import wait_until

pytestmark = pytest.mark.timed

DOTS = ".dot:not([hidden])"
HOUR = 216_000

only_chromium = pytest.mark.parametrize("browser", [chromium], indirect=True)


@pytest.fixture(scope="module")
def started():
    """Each browser starts once, when a test first needs it."""
    with contextlib.ExitStack() as stack:
        yield functools.cache(lambda start: stack.enter_context(start()))


@pytest.fixture(params=[chromium, firefox])
def browser(request, started):
    return started(request.param)


@pytest.fixture
def show(browser):
    def open_page_of(path, *options, command="report", status=0, **size):
        page = path.with_suffix(".html")
        build.glperfmon(command, path, *options, "--html", page, status=status)
        browser.open(page, **size)
        return page

    yield open_page_of
    assert browser.complaints() == []


@pytest.fixture
def played(db):
    """400 frames of 10 ms from 0.5 s on, of which 101 and 301 stutter."""
    frames = [frame(10, draw_calls=number) for number in range(1, 402)]
    frames[100], frames[300] = frame(94, shader_time=84), frame(50, off_cpu_time=40)
    return timed(db, frames, [run_of("b", 1, 9, 3), run_of("c", 1, 1, 20), run_of("a", 1, 0.5)])


@pytest.fixture
def game(played, show):
    show(played)


def zoom_around(browser, x, reach=40):
    [(_, y)] = browser.centres("#frame-chart .surface")
    browser.drag((x - reach, y + 80), (x + reach, y + 80))


def pictures(browser):
    return browser.each("#timeline canvas:first-child", "e.toDataURL()")


def seconds_shown(browser):
    labels = [float(text[:-1]) for text in browser.texts("#frame-chart .dygraph-axis-label-x")]
    return min(labels), max(labels)


def title(browser):
    return browser.texts("#frame-title")[0]


def counter_row(browser, name):
    rows = browser.each("#frame-counters tr", "[...e.cells].map(cell => cell.textContent)")
    return next(row[1:] for row in rows if row[0] == name)


def test_stutters_are_marked_and_the_worst_is_open(browser, game):
    (left, high), (right, low) = browser.centres(DOTS)

    assert browser.each(DOTS, "e.title") == [
        "Frame 101: 94 ms, shader", "Frame 301: 50 ms, off-cpu"]
    assert left < right and high < low
    assert browser.texts("#frame-title, #frame-parts li") == [
        "Frame 101: 94 ms", "shader 84 ms", "outside timed calls 10 ms"]


@pytest.mark.parametrize("how", ["click", "tap"])
def test_a_click_or_a_tap_gives_a_frames_breakdown(browser, game, how):
    pick = browser.tap if how == "tap" else lambda place: browser.drag(place, place)
    (left, _), (right, y) = browser.centres(DOTS)

    pick((right, y + 40))
    assert "slept" in browser.texts("#frame-verdict")[0]

    pick(((left + right) / 2, y))
    number = title(browser)[6:9]
    assert 198 < int(number) < 203 and counter_row(browser, "draw-calls") == [number, number]

    browser.click("#stutters tbody tr")
    assert title(browser) == "Frame 101: 94 ms"


def test_zoom_moves_every_chart_and_stays_on_the_data(browser, game):
    whole = pictures(browser)
    zoom_around(browser, browser.centres(DOTS)[1][0])
    first, last = seconds_shown(browser)
    [box], [(x, y)] = browser.boxes("#frame-chart .surface"), browser.centres(DOTS)

    assert 3.3 < first < 3.6 < last < 3.9 and box["top"] <= y < box["bottom"]
    assert len(whole) == 3 and not set(whole) & set(pictures(browser))

    _, low = browser.centres(".surface")[1]
    browser.drag((x, low), (x + 100, low), shift=True)
    assert browser.centres(DOTS)[0][0] == pytest.approx(x + 100, abs=5)

    for _ in range(4):
        browser.drag((box["right"] - 20, low), (box["left"] + 5, low), shift=True)
    assert 4.5 < seconds_shown(browser)[1] < 4.64

    browser.click("#show-all")
    assert pictures(browser) == whole


def test_the_keyboard_picks_zooms_and_pans(browser, game):
    browser.evaluate("document.getElementById('charts').focus()")
    browser.press("ArrowRight", "ArrowRight", "ArrowLeft")
    assert title(browser) == "Frame 102: 10 ms"

    browser.press("n", "+", "+", "+")
    first, last = seconds_shown(browser)
    assert title(browser) == "Frame 301: 50 ms" and first < 3.6 < last < first + 0.6

    browser.press("ArrowLeft", shift=True)
    assert seconds_shown(browser)[0] < first
    browser.press("p", "0")
    assert title(browser) == "Frame 101: 94 ms" and len(browser.centres(DOTS)) == 2


def test_counters_come_and_go_only_when_asked(browser, game):
    browser.evaluate("document.getElementById('counter-list').focus()")
    browser.press("ArrowDown", "ArrowDown")
    assert browser.texts("h3") == ["Frame time", "thread-time", "draw-calls"]

    browser.click("#add-counter")
    browser.click(".chart-head button")
    assert browser.texts("h3") == ["Frame time", "draw-calls", "process-time"]


def test_a_reload_keeps_the_view(browser, game):
    def seen():
        return seconds_shown(browser), title(browser), browser.texts("h3")

    browser.click(".chart-head button")
    zoom_around(browser, browser.centres(DOTS)[1][0])
    browser.click(DOTS)
    before = seen()
    wait_until(lambda: "frame=301" in browser.evaluate("location.hash"))

    browser.reload()
    assert seen() == before


def test_counters_have_a_scale_and_say_their_value(browser, game):
    browser.hover(browser.centres(".surface")[2])
    frame_time, _, draws = browser.texts(".chart output")
    number = frame_time[6:9]

    assert (frame_time, draws) == (f"frame {number}: 10 ms", f"frame {number}: {number}")
    assert browser.texts(".chart:last-child .dygraph-axis-label-y") == ["0", "200", "400"]


def test_one_huge_frame_does_not_flatten_the_rest(browser, db, show):
    show(timed(db, [10] * 300 + [3000] + [10] * 300))
    [box], [(_, y)] = browser.boxes("#frame-chart .surface"), browser.centres(DOTS)

    assert browser.texts("#frame-chart .dygraph-axis-label-y")[-1] == "100 ms"
    assert browser.texts("#frame-chart .peak") == ["cut off: up to 3 s"] and y > box["top"]


def test_windows_and_marks_share_one_axis_of_time(browser, played, show):
    edit(played, f"""
        INSERT INTO windows (id, process) VALUES (2, 1);
        INSERT INTO frames (window, frame, time, duration)
          SELECT 2, frame, (2000 + 20 * frame) * {MS}, {20 * MS} FROM frames WHERE frame < 50""")
    show(played)
    unmarked = pictures(browser)
    (left, _), (right, y) = browser.centres(DOTS)

    browser.hover(((left + right) / 2, y))
    main, other = browser.texts(".chart output")[:2]
    assert main.startswith("frame 20") and other in [f"frame {n}: 20 ms" for n in (28, 29)]
    browser.hover((right, y + 30))
    assert browser.texts(".chart output")[:2] == ["frame 301: 50 ms", ""]
    assert len(browser.texts("#windows tbody tr")) == 2

    edit(played, f"INSERT INTO marks VALUES ({3000 * MS}, 'boss')")
    show(played)
    assert not set(unmarked) & set(pictures(browser))


def test_episodes_phases_and_probe_frames_are_shown(browser, db, show):
    slow = frame(60, upload_time=50)
    timed(db, [10] * 100 + [slow, frame(80, upload_time=70), slow] + [10] * 100 + [25] * 200)
    edit(db, f"UPDATE frames SET probe = {5 * MS} WHERE frame = 104")
    show(db)

    assert browser.texts("#stutters td")[:4] == ["101–103", "80 ms", "170 ms", "upload"]
    assert title(browser) == "Frame 102: 80 ms"
    assert "Frames 101 to 103 lost 170 ms" in browser.texts("#frame-verdict")[0]

    browser.evaluate("document.getElementById('charts').focus()")
    browser.press("ArrowRight", "ArrowRight")
    assert "probe" in browser.texts("#frame-verdict")[0] and len(browser.centres(DOTS)) == 1

    assert browser.texts("#phases td:last-child") == ["10 ms", "25 ms"]
    browser.click("#phases tbody tr:last-child")
    assert seconds_shown(browser)[0] > 2.6


def test_a_stutter_has_its_stack_and_its_object(browser, tmp_path, show):
    run = hitches.Run(tmp_path, ["shader", "work"] * 2, options=["--stacks", "always"])
    stutter = run.needing_perf().named("shader")
    show(run.path)
    browser.click(f"#stutters tbody tr:nth-child({run.report['stutters'].index(stutter) + 1})")

    assert browser.texts(".stack .own") == ["draw_water %s:%d" % hitches.line_of("shader")]
    assert browser.texts("#frame-culprit summary, #frame-culprit pre")[:2] == [
        f"program {stutter['object']['name']} “water”", stutter["object"]["source"]]
    assert browser.texts("#functions td:first-child") == [
        each["function"] or "(no name)" for each in run.report["functions"]]


def draw_with_two_programs():
    context = current_context()
    scene.prepare()
    programs = [scene.flat_program(salt) for salt in (41, 76)]
    for _ in range(12):
        for triangles, program in enumerate(programs, 1):
            gl.UseProgram(program)
            scene.draw(triangles)
        context.swap()


def test_programs_have_their_draws_and_sources(browser, db, show):
    show(record(db, draw_with_two_programs, options=["--probes", "always"]).path)
    vertices = browser.texts("#draws td:nth-child(5)")
    assert sorted(vertices) == ["3", "6"]

    browser.click(f"#draws tbody tr:nth-child({vertices.index('6') + 1})")
    [source] = browser.texts("#source pre")
    assert "1.0 / 77.0" in source and "1.0 / 42.0" not in source
    assert len(browser.texts("#programs tr.chosen")) == 1


@only_chromium
def test_counters_in_passes_have_a_table(browser, db, show):
    show(record(db, draw_tangled_passes, options=["-e", "pass:ia-primitives"]).path)
    assert ["outer", "ia-primitives", "2", "1"] in browser.each(
        "#pass-counters tr", "[...e.cells].map(cell => cell.textContent)")


def test_a_narrow_page_keeps_names_whole_and_brings_the_breakdown_into_sight(browser, db, show):
    show(timed(db, ([10] * 60 + [90]) * 9, [run_of("shadow cascades", 1)]), width=500, height=600)
    browser.click("#stutters tbody tr:last-child")
    [head] = browser.boxes("#frame-head")

    assert 0 <= head["top"] and head["bottom"] <= browser.evaluate("innerHeight")
    assert browser.boxes("#passes td")[0]["height"] < 30
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_table_of_passes_sorts(browser, game):
    def names_after_click(column):
        browser.click(f"#passes th:nth-child({column}) button")
        return "".join(browser.texts("#passes td:first-child"))

    assert browser.texts("#passes td:first-child") == ["c", "b", "a"]
    assert [names_after_click(column) for column in (1, 1, 5, 4, 4)] == [
        "abc", "cba", "bca", "cba", "bca"]


def test_a_long_table_makes_rows_as_they_are_needed_and_filters(browser, db, show):
    show(timed(db, [10] * 9, [run_of(f"pass {n}", 1, 1 + n / 1000) for n in range(10_000)]))
    browser.click("#passes th button")
    assert browser.texts("#passes td:first-child") == [f"pass {n}" for n in range(60)]

    browser.evaluate("document.querySelector('#passes .scroll').scrollTop = 1e6")
    wait_until(lambda: len(browser.texts("#passes td:first-child")) > 60)

    browser.click("#passes input")
    browser.press(*"s 765")
    assert browser.texts("#passes .filter output") == ["11 of 10,000"]
    assert browser.texts("#passes td:first-child")[:2] == ["pass 765", "pass 7650"]


@only_chromium
def test_the_costliest_pass_is_not_pooled_however_late_it_comes(browser, db, show):
    cheap = [run_of(f"pass {n}", 1, gpu=0.001) for n in range(10_100)]
    show(timed(db, [10], [*cheap, run_of("water", 1, gpu=5)]))
    assert browser.texts("#passes td:first-child")[:2] == ["water", "(other passes)"]


@only_chromium
def test_dark_mode_reaches_the_charts(browser, game):
    def looks():
        return {*pictures(browser), *browser.each("body", "getComputedStyle(e).backgroundColor")}

    light = looks()
    browser.set_scheme("dark")
    assert not light & looks()


@pytest.mark.parametrize("command", ["report", "diff"])
def test_names_stay_text(browser, db, show, command):
    text = HOSTILE.decode(errors="replace")
    timed(db, [10] * 9, [run_of(HOSTILE, 1)])
    with opened(db) as connection:
        connection.execute("UPDATE recording SET value = ? WHERE key = 'command'",
                           [json.dumps([text])])
        for sql in ("UPDATE contexts SET renderer = {0}",
                    "INSERT INTO marks VALUES (550e6, {0})",
                    "UPDATE counters SET unit = {0}, group_name = {0}",
                    "UPDATE counters SET name = {0} WHERE id = 1"):
            connection.execute(sql.format("CAST(?1 AS TEXT)"), [HOSTILE])
    show(db, *[db] * (command == "diff"), command=command)
    places = "#origin, select, " + ("#counters" if command == "diff" else "h1, #frame-counters")

    assert browser.texts("#passes td:first-child") == [text]
    assert all(text in shown for shown in browser.texts(places))
    assert browser.evaluate("[window.injected, document.images.length]") == [None, 0]


@only_chromium
@pytest.mark.parametrize("frames, startup", [([], None), ([], frame()), ([10], frame())])
def test_next_to_no_frames(browser, db, show, frames, startup):
    show(timed(db, frames, startup=startup, counters="frames"))
    assert browser.each("#frames", "e.hidden") == [not frames]
    show(db, db, command="diff")


@only_chromium
def test_without_call_times_the_bar_claims_nothing(browser, db, show):
    show(timed(db, [10] * 9, counters="frames"))
    [part] = browser.texts("#frame-parts li")
    assert part.startswith("unknown")


@only_chromium
def test_a_program_without_gl_gets_its_spans_and_no_advice_on_gl(browser, db, show):
    show(record(db, give_spans, 1).path)

    assert browser.texts("#spans tbody tr:first-child td")[:3] == ["blur", "kernel", "100"]
    assert len(browser.texts("#spans tbody tr")) == 4
    assert not re.search("swap|DebugGroup", browser.evaluate("document.body.innerText"))


def test_diff_lays_two_runs_over_each_other(browser, base, db, show):
    timed(base, [frame(10, draw_calls=4)] * 200, [run_of("sky", 1, gpu=200)])
    timed(db, [frame(20, draw_calls=6)] * 200, [run_of("sky", 1, gpu=400)])
    show(base, db, "--fail-above", "draw-calls=10%", command="diff", status=1)

    browser.hover(browser.centres(".surface")[0])
    assert browser.texts(".chart output")[::2] == ["base 10 ms, new 20 ms", "base 4, new 6"]
    assert browser.texts("#gates td")[:4] == ["draw-calls", "4", "6", "+50%"]
    assert browser.texts("#passes td")[:4] == ["sky", "1 ms", "2 ms", "+100%"]
    assert {"Failed", "worse"} <= set(browser.texts("#tiles .figure"))
    assert browser.texts("#findings td")[:2] == [
        "worse", "frame-time:median: 10.00 ms to 20.00 ms, +100.00%"]


@only_chromium
@settings(max_examples=8, deadline=None, derandomize=True,
          suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.lists(strategies.none() | strategies.integers(0, 10**14), min_size=1),
       strategies.lists(strategies.none() | strategies.floats(-1e30, 1e30).map(
           lambda number: round(number, 9)), min_size=1))
def test_counts_come_back_exactly_and_others_to_three_digits(browser, db, show, counts, ratios):
    pairs = list(zip(counts, ratios))
    show(timed(db, [frame(draw_calls=a, vertices_per_draw=b) for a, b in pairs],
               counters="draw-calls,vertices-per-draw"))
    seen = browser.evaluate("""unpackSeries(JSON.parse(byId("data").textContent).series[0])
        .then(series => series.counters.map(counter => [...counter.values.all]))""")

    assert list(zip(*seen)) == [(a, b and pytest.approx(b, rel=0.0051, abs=0)) for a, b in pairs]


def long_page(folder, num_frames):
    """Each frame has 10 draws, but for the slowest of every 25, which has 100."""
    path, page = folder / "long.db", folder / "long.html"
    synthetic.write_long(path, num_frames, stutter_every=num_frames * 2 // 5 + 3)
    edit(path, """UPDATE frames SET "draw-calls" = iif(frame % 25, 10, 100),
                      duration = iif(frame % 25, duration, max(duration, 18e6));
                  UPDATE frames SET "draw-calls" = 99999 WHERE frame = 123457""")
    build.glperfmon("report", path, "--html", page)
    path.unlink()
    return page


@pytest.fixture(scope="module")
def hour(tmp_path_factory):
    return long_page(tmp_path_factory.mktemp("hour"), HOUR)


def test_an_hour_keeps_every_frame_in_10_mib(browser, hour):
    browser.open(hour)
    browser.evaluate("document.getElementById('charts').focus()")
    browser.press("ArrowRight", "ArrowRight")

    assert hour.stat().st_size < 10 << 20 and browser.texts("#thinning") == [""]
    assert int(title(browser).split()[1][:-1]) - 2 in (86402, 172805)
    assert counter_row(browser, "draw-calls") == ["10", "10"]
    assert browser.complaints() == []


@only_chromium
def test_past_that_the_page_keeps_the_spikes_and_says_what_it_shows(browser, tmp_path):
    browser.open(long_page(tmp_path, 300_000))
    (left, y), (right, _) = browser.centres(DOTS)
    browser.drag(*[((left + right) / 2, y)] * 2)

    assert "a point is the slowest of 8" in browser.texts("#thinning")[0]
    assert counter_row(browser, "draw-calls") == ["100", "10"]
    assert browser.texts(".chart:last-child .peak") == ["cut off: up to 99,999"]
    assert browser.complaints() == []
