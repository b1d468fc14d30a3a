# SPDX-License-Identifier: MIT
"""The HTML page, in Chromium."""

import json

import pytest

from report import synthetic
from report.browser import SHIFT, chromium
from report.synthetic import HOSTILE, frame, opened, run_of, write
from report.test_spans import give_spans
from support import build
from support.recording import record

MARKS = ".mark:not([hidden])"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def show(browser):
    def open_page_of(path):
        page = path.with_suffix(".html")
        build.glperfmon("report", path, "--html", page)
        browser.open(page)
        assert browser.requests() == [page.as_uri()]
        return page

    yield open_page_of
    assert browser.complaints() == []


def test_spans_have_a_table_even_without_frames(db, show, browser):
    show(record(db, give_spans, 1).path)

    assert browser.texts("#span-table tbody tr:first-child td")[:3] == ["blur", "kernel", "100"]
    assert len(browser.texts("#span-table tbody tr")) == 4


@pytest.fixture
def game(db, show):
    frames = [frame(10, draw_calls=number) for number in range(1, 402)]
    frames[100], frames[300] = frame(94, shader_time=84), frame(50, off_cpu_time=40)
    show(write(db, frames, [run_of("b", 1, 9, 3), run_of("c", 1, 1, 20), run_of("a", 1, 0.5)]))


def zoom_around(browser, x, reach=40):
    [(_, y)] = browser.centres("#frame-chart")
    browser.drag((x - reach, y), (x + reach, y))


def pictures(browser):
    return browser.each("#timeline canvas:first-child", "e.toDataURL()")


def test_stutters_are_marked_and_the_worst_is_open(browser, game):
    (left, high), (right, low) = browser.centres(MARKS)

    assert browser.each(MARKS, "e.title") == [
        "Frame 101: 94 ms, shader", "Frame 301: 50 ms, off-cpu"]
    assert left < right and high < low
    assert browser.texts("#frame-title, #frame-parts li") == [
        "Frame 101: 94 ms", "shader 84 ms", "outside timed calls 10 ms"]


def test_a_click_gives_a_frames_breakdown(browser, game):
    (left, _), (right, y) = browser.centres(MARKS)
    browser.drag((right, y), (right, y))
    assert "slept" in browser.texts("#frame-verdict")[0]

    between = ((left + right) / 2, y)
    browser.drag(between, between)
    [title] = browser.texts("#frame-title")
    assert title in ("Frame 200: 10 ms", "Frame 201: 10 ms")
    assert f"draw-calls{title[6:9]}{title[6:9]}" in browser.texts("#frame-counters tr")

    browser.click("#stutter-table tbody tr")
    assert browser.texts("#frame-title") == ["Frame 101: 94 ms"]


def test_zoom_moves_every_chart(browser, game):
    whole = pictures(browser)
    zoom_around(browser, browser.centres(MARKS)[1][0])
    labels = [int(text) for text in browser.texts("#frame-chart .dygraph-axis-label-x")]

    assert 270 < min(labels) < 301 < max(labels) < 330
    assert len(whole) == 3 and not set(whole) & set(pictures(browser))

    [(before, _)], (x, y) = browser.centres(MARKS), browser.centres(".counter-chart")[0]
    browser.drag((x, y), (x + 100, y), SHIFT)
    assert browser.centres(MARKS)[0][0] == pytest.approx(before + 100, abs=5)

    browser.click("#reset-zoom")
    assert pictures(browser) == whole


def test_counters_come_and_go(browser, game):
    browser.evaluate("byId('add-counter').value = 0")
    browser.evaluate("byId('add-counter').dispatchEvent(new Event('change'))")
    browser.click("#counter-charts button")
    assert browser.texts("#counter-charts h3") == ["draw-calls×", "wall-time×"]


def test_the_table_of_passes_sorts(browser, game):
    def names_after_click(column):
        browser.click(f"#pass-table th:nth-child({column}) button")
        return "".join(browser.texts("#pass-table td:first-child"))

    assert browser.texts("#pass-table td:first-child") == ["c", "b", "a"]
    assert [names_after_click(column) for column in (1, 1, 5, 4, 4)] == [
        "abc", "cba", "bca", "cba", "bca"]


def test_dark_mode_reaches_the_charts(browser, game):
    def looks():
        return {*pictures(browser), *browser.each("body", "getComputedStyle(e).backgroundColor")}

    light = looks()
    browser.set_scheme("dark")
    assert not light & looks()


def test_names_stay_text(browser, db, show):
    text = HOSTILE.decode(errors="replace")
    write(db, [10] * 9, [run_of(HOSTILE, 1)])
    with opened(db) as connection:
        connection.execute("UPDATE recording SET value = ? WHERE key = 'command'",
                           [json.dumps([text])])
        for sql in ("UPDATE contexts SET renderer = {0}",
                    "UPDATE counters SET unit = {0}, group_name = {0}",
                    "UPDATE counters SET name = {0} WHERE id = 1"):
            connection.execute(sql.format("CAST(?1 AS TEXT)"), [HOSTILE])
    show(db)

    assert browser.texts("#pass-table td:first-child") == [text]
    assert all(text in shown
               for shown in browser.texts("#command, #origin, #frame-counters, select"))
    assert browser.evaluate("[window.injected, document.images.length]") == [None, 0]


@pytest.mark.parametrize("frames, startup", [([], None), ([], frame()), ([10], frame())])
def test_next_to_no_frames(browser, db, show, frames, startup):
    show(write(db, frames, startup=startup, counters="frames"))
    assert browser.each("#timeline", "e.hidden") == [not frames]


def test_a_million_frames_stay_small_and_quick_and_keep_their_spikes(browser, db, show):
    synthetic.write_long(db, 1_000_000, stutter_every=400_003)
    synthetic.edit(db, 'UPDATE frames SET duration = 21e6 WHERE frame = 600001;'
                       'UPDATE frames SET "draw-calls" = 99999 WHERE frame = 123457')
    assert show(db).stat().st_size < 3 << 20
    db.unlink()

    assert [title.split(":")[0] for title in browser.each(MARKS, "e.title")] == [
        "Frame 400002", "Frame 800005"]
    draws_axis = browser.texts("#counter-charts > :last-child .dygraph-axis-label-y")
    assert any(len(label) >= len("50,000") for label in draws_axis)

    (left, y), (right, _) = browser.centres(MARKS)
    browser.drag(*[((left + right) / 2, y)] * 2)
    assert browser.texts("#frame-title") == ["Frame 600001: 21 ms"]

    browser.send("Performance.enable", timeDomain="threadTicks")
    zoom_around(browser, left)
    [spent] = [each["value"] for each in browser.send("Performance.getMetrics")["metrics"]
               if each["name"] == "ScriptDuration"]
    assert len(browser.centres(MARKS)) == 1 and spent < 0.5
