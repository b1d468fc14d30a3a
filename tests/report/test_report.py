# SPDX-License-Identifier: MIT
"""The rest of the report, and bad input to it and to diff."""

import resource
import signal

import pytest

from report.synthetic import HOSTILE, MS, edit, frame, opened, report, run_of, write, write_long
from support import build


def test_the_text_fits_one_screen(db):
    frames = ([10] * 19 + [frame(94, shader_time=84)]) * 30
    write(db, frames, [run_of(f"pass {i}", 1) for i in range(40)])
    text = build.glperfmon("report", db).stdout

    assert (" 30x  shader  frame 20, every 20 frames: first draw with a new program took 84.00 ms\n"
            in text)
    assert len(text.splitlines()) <= 26


def test_percentiles_leave_out_start_up(db):
    result = report(write(db, range(1, 101)))

    assert (result["frames"], result["startup"]) == (101, {"frames": 1, "time": 500 * MS})
    assert {name: value / MS for name, value in result["frame_time"].items()} == {
        "total": 5050, "mean": 50.5, "median": 50, "p90": 90, "p95": 95, "p99": 99, "max": 100}


@pytest.mark.parametrize("renderer, usual, bound", [
    ("radeonsi", frame(16, swap_time=1, gpu_time=16), "cpu"),
    ("radeonsi", frame(16, swap_time=12, off_cpu_time=12, gpu_time=15), "gpu"),
    ("radeonsi", frame(16, gpu_wait_time=12, off_cpu_time=12, gpu_time=None), "gpu"),
    ("radeonsi", frame(16, swap_time=12, off_cpu_time=12, gpu_time=3, process_time=30), "swap"),
    ("llvmpipe", frame(16, swap_time=12, off_cpu_time=12, gpu_time=3, process_time=30), "gpu"),
    ("llvmpipe", frame(16, swap_time=2, off_cpu_time=15, gpu_time=15, process_time=30), "gpu"),
    ("llvmpipe", frame(16, off_cpu_time=14, gpu_time=15, process_time=3), "off-cpu"),
    ("llvmpipe", frame(27, swap_time=3, first_draw_time=15, off_cpu_time=20.5, run_queue_time=3,
                       gpu_time=27, process_time=47), "gpu"),
    ("llvmpipe", frame(27, swap_time=3, off_cpu_time=9, gpu_time=27, process_time=47), "cpu"),
    ("radeonsi", frame(16, swap_time=None), "unknown"),
    ("radeonsi", {**frame(16), "thread-time": None, "off-cpu-time": None}, "unknown"),
    ("radeonsi", frame(16, driver_wait_time=13, off_cpu_time=13), "cpu"),
    ("radeonsi", frame(16, upload_time=13, off_cpu_time=13), "gpu"),
    ("radeonsi", frame(16, off_cpu_time=12, run_queue_time=12), "cpu"),
    ("radeonsi", frame(16, off_cpu_time=12, first_draw_time=14), "swap"),
    ("radeonsi", frame(16, off_cpu_time=12, first_draw_time=14, run_queue_time=12), "cpu"),
])
def test_what_the_program_is_bound_by(db, renderer, usual, bound):
    write(db, [usual] * 10 + [frame(5000, readback_time=4990)] + [usual] * 10)
    edit(db, f"UPDATE contexts SET renderer = '{renderer}'")
    assert report(db)["bound"] == bound


def test_a_starved_software_renderer_is_still_the_bound(db):
    write(db, [frame(ms, off_cpu_time=ms - 3, gpu_time=ms, process_time=ms / 3)
               for ms in (45, 50, 55) * 7])
    edit(db, "UPDATE contexts SET renderer = 'llvmpipe'")
    assert report(db)["bound"] == "gpu"


@pytest.mark.parametrize("runs, names", [
    ([run_of("once", 1, 9, 3), run_of("often", 1, 1, 2), run_of("often", 2, 1, 2)],
     ["often", "once"]),
    ([run_of("light", 1, 1), run_of("heavy", 1, 2)], ["heavy", "light"]),
    ([run_of("light", 1, 1, 0), run_of("heavy", 1, 2, 0)], ["heavy", "light"]),
    ([run_of("late", 1, 1, 2), run_of("late", 2, 1), run_of("other", 1, 1, 3)], ["late", "other"]),
    ([run_of("load", 0, 99), run_of("light", 0, 99), run_of("light", 1, 1), run_of("heavy", 1, 2)],
     ["heavy", "light", "load"]),
])
def test_the_rank_of_passes(db, runs, names):
    assert [each["name"] for each in report(write(db, [10, 10], runs))["passes"]] == names


def test_a_hitch_in_one_probe_is_not_taken_for_the_usual_time(db):
    write(db, [10] * 50, [run_of("window", number, 300 if number == 45 else 5, 1)
                          for number in range(5, 50, 10)])
    edit(db, "UPDATE passes SET automatic = 1; INSERT INTO probes SELECT 1, frame, 0 FROM passes")
    assert report(db)["passes"][0]["per_frame"]["cpu_time"] == 5 * MS


def test_endless_names_are_pooled(db):
    passes = report(write(db, [10], [run_of(f"pass {i}", 1) for i in range(12000)]))["passes"]
    assert len(passes) == 10001
    assert (passes[0]["name"], passes[0]["runs"]) == ("(other passes)", 2000)


@pytest.mark.parametrize("startup, words",
                         [(None, "--frame-on"), (frame(5), "none after start-up")])
def test_without_frames_passes_still_show(db, startup, words):
    write(db, [], [run_of("load", 0)], startup=startup)
    text = build.glperfmon("report", db).stdout

    assert words in text and "load" in text and "nan" not in text
    assert (report(db)["frame_time"], report(db)["stutters"]) == (None, [])


def test_hundreds_of_counters(db):
    write(db, [10] * 20 + [50] + [10] * 20, counters="draw-calls")
    names = [f"extra-{i}" for i in range(400)] + ["shader-time"]
    edit(db, "".join(f"ALTER TABLE frames ADD '{name}'; ALTER TABLE other_work ADD '{name}';"
                     f"INSERT INTO counters (name, column_name) VALUES ('{name}', '{name}');"
                     for name in names)
         + f'UPDATE frames SET "shader-time" = duration - {10 * MS}')
    assert [each["cause"] for each in report(db)["stutters"]] == ["shader"]


def test_names_stay_text(db):
    write(db, [10], [run_of(HOSTILE, 1), run_of(b"x" + "é".encode() * 500, 1, cpu=0.5)])
    with opened(db) as connection:
        connection.execute("UPDATE contexts SET renderer = CAST(? AS TEXT)", [HOSTILE[-20:]])
        connection.execute("UPDATE counters SET name = CAST(?1 AS TEXT), unit = CAST(?1 AS TEXT)"
                           " WHERE id = 1", [HOSTILE[-11:]])
        connection.execute("UPDATE recording SET value = ? WHERE key = 'command'",
                           [r'["\u001b[2J"]'])

    assert report(db)["passes"][0]["name"] == HOSTILE.decode(errors="replace")
    for command in (["report", db], ["diff", db, db]):
        for form in ([], ["--json"]):
            assert build.glperfmon(*command, *form).stdout.replace("\n", "").isprintable()


def cut(path):
    path.write_bytes(path.read_bytes()[:-8192])


def scramble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-40960] + b"\xa5" * 40960)


@pytest.mark.parametrize("damage", [
    cut, scramble, lambda path: path.unlink(), lambda path: path.write_text("frame,time\n" * 99),
    lambda path: edit(path, "DROP TABLE passes"),
    lambda path: edit(path, 'ALTER TABLE frames DROP "swap-time"'),
    lambda path: edit(path, "UPDATE frames SET duration = NULL WHERE frame = 9"),
    lambda path: edit(path, "UPDATE frames SET frame = 1e300 WHERE frame = 9"),
])
def test_a_damaged_file_gives_2_and_leaves_an_older_page(base, db, damage):
    page = db.with_suffix(".html")
    page.write_text("older")
    write(base, [10])
    damage(write_long(db, 2000))

    for command in (["report", db], ["report", db, "--html", page],
                    ["diff", base, db], ["diff", db, base]):
        result = build.glperfmon(*command, status=2, timeout=10)
        assert result.stdout == "" and db.name in result.stderr and result.stderr.count("\n") == 1
    assert page.read_text() == "older"


def test_a_failed_write_leaves_the_older_page_and_nothing_else(db):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))

    page = write(db, [10]).with_suffix(".html")
    page.write_text("older")
    build.glperfmon("report", db, "--html", page, status=2, preexec_fn=limit_files)

    assert page.read_text() == "older" and set(db.parent.iterdir()) == {db, page}


def test_the_page_goes_through_a_link_but_never_over_the_recording(db):
    before, link, page = write(db, [10]).read_bytes(), db.parent / "link", db.parent / "page"
    link.symlink_to(db)
    for path in (db, link):
        build.glperfmon("report", db, "--html", path, status=2)
    assert db.read_bytes() == before

    page.touch(0o600)
    link.unlink()
    link.symlink_to(page)
    build.glperfmon("report", db, "--html", link)
    assert page.read_text() == build.glperfmon("report", db, "--html", "/dev/stdout").stdout
    assert link.is_symlink() and page.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("words", [
    "report", "report test.db test.db", "report test.db --json --html page",
    "report test.db --html",
    "report test.db --html missing/page", "report test.db --html .", "report test.db --html=",
    "diff test.db", "diff test.db test.db test.db",
])
def test_wrong_usage(db, words):
    write(db, [10])
    assert build.glperfmon(*words.split(), cwd=db.parent, status=2).stderr.count("\n") == 1
    assert list(db.parent.iterdir()) == [db]
