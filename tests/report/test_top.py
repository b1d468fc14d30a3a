# SPDX-License-Identifier: MIT
"""`top`, in tmux, and `mark`."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from report import synthetic
from report.synthetic import HOSTILE, frame, run_of, write
from stacks import hitches
from support import build, client
from support.build import glperfmon
from support.contexts import current_context
from support.recording import Recording, recorder
from support.waiting import wait_until

pytestmark = pytest.mark.timed


def play(folder):
    """Draws until there is a file "stop". A file "nap" makes one frame slow."""
    context = current_context()
    print("hello from the program", flush=True)
    while not Path(folder, "stop").exists():
        time.sleep(0.01)
        if Path(folder, "nap").exists():
            Path(folder, "nap").unlink()
            time.sleep(0.7)
        context.swap()
    sys.exit(3)


class Terminal:
    """Runs `top` in a shell that then says how it ended, and whether the terminal is as before."""

    def __init__(self, folder):
        self.folder = folder

    def tmux(self, *arguments, check=True):
        return subprocess.run(
            ["tmux", "-u", "-f", "/dev/null", "-S", "tmux", *map(str, arguments)], cwd=self.folder,
            capture_output=True, text=True, check=check,
            env={**os.environ, "LD_PRELOAD": "", "SHELL": "/bin/sh"}).stdout

    def start(self, *arguments, env=None, preload=()):
        variables = build.environment(
            client.environment({"LC_ALL": "C.UTF-8", "TERM": "screen", **(env or {})}), preload)
        command = ["env", *(f"--unset={name}" for name in os.environ if name not in variables),
                   *(f"{name}={value}" for name, value in variables.items()
                     if name in ("TERM", "LD_PRELOAD") or os.environ.get(name) != value),
                   build.GLPERFMON, "top", *arguments]
        (self.folder / "run").write_text(f"""
            trap : INT; before=$(stty -g)
            sh -c 'echo $$ >pid; exec "$@"' - {shlex.join(map(str, command))}; status=$?
            [ "$before" = "$(stty -g)" ] && echo "status $status, restored"; read -r _""")
        self.tmux("new-session", "-d", "-x", 80, "-y", 24, "sh run")

    def text(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def shows(self, pattern):
        return wait_until(lambda: re.search(pattern, self.text("-J"), re.M), self.text).string

    def ends_with(self, status):
        text = self.shows(f"status {status}, restored")
        assert self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}") == "0 1\n"
        return text

    def pid(self):
        return int((self.folder / "pid").read_text())


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    (tmp_path / "stop").touch()
    terminal.tmux("kill-server", check=False)


@pytest.fixture
def live(tmp_path):
    path = tmp_path / "glperfmon.db"
    command = [*map(str, recorder(path)), *client.command(play, str(tmp_path))]
    with subprocess.Popen(command, env=build.environment(client.environment()),
                          stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            wait_until(lambda: glperfmon("mark", "begun", path, status=None).returncode == 0)
            yield path
        finally:
            (tmp_path / "stop").touch()


@pytest.fixture
def game(db):
    frames = [frame(10)] * 300
    frames[200] = frame(94, shader_time=84)
    return write(db, frames, [run_of(name, number, gpu=gpu) for number in range(1, 301)
                              for name, gpu in (("sky", 1), ("影 shadows", 4))])


def test_a_program_is_recorded_shown_and_marked(terminal, tmp_path):
    terminal.start("--", *client.command(play, str(tmp_path)))
    terminal.shows(r"recording .*\nRate .* fps.*frame \d\d")
    terminal.tmux("send-keys", "m")
    terminal.shows(r"m1 at 0:\d\d")
    (tmp_path / "nap").touch()
    assert "hello" not in terminal.shows(r"([7-9]\d\d\S* ms|\d s) +off-cpu")
    (tmp_path / "stop").touch()

    text = terminal.ends_with(3)
    assert "frames in glperfmon.db" in text and "output is in glperfmon.db.log" in text
    assert "hello from the program" in (tmp_path / "glperfmon.db.log").read_text()
    assert not (tmp_path / "glperfmon.db-wal").exists()
    assert Recording(tmp_path / "glperfmon.db").properties()["stacks"] == "late"
    after = json.loads(glperfmon("report", "--json", "--from", "m1", cwd=tmp_path).stdout)
    assert after["range"]["first_frame"] >= 10 and after["frame_time"]["max"] > 0.7e9


def test_a_stutters_function_is_named_while_the_program_runs(terminal, tmp_path):
    terminal.start("--", hitches.PROGRAM, 60, *["timer"] * 200)
    terminal.shows(r"recording(.|\n)* off-cpu +doze: ")
    terminal.tmux("send-keys", "q")
    terminal.ends_with(0)

    recording = Recording(tmp_path / "glperfmon.db")
    places = [each["place"] for each in hitches.report(recording.path)["stutters"] if each["place"]]
    assert hitches.line_of("timer") in map(hitches.where, places)
    assert recording.rows("SELECT * FROM marks") == []


@pytest.mark.parametrize("key, status", [("q", 0), ("C-c", 130), (None, 143)])
def test_quitting_ends_the_program_and_keeps_the_recording(terminal, tmp_path, key, status):
    terminal.start("-o", "a.db", "--", *client.command(play, str(tmp_path)))
    terminal.shows(" fps")
    if key:
        terminal.tmux("send-keys", key)
    else:
        os.kill(terminal.pid(), signal.SIGTERM)

    terminal.ends_with(status)
    assert Recording(tmp_path / "a.db").properties()["signal"] == (2 if key == "C-c" else 15)


@pytest.mark.parametrize("arguments, status, message", [
    (["--", "no-such-program"], 127, "cannot run no-such-program"),
    (["-e", "draw-cals", "--", "true"], 2, "draw-cals"),
    (["missing.db"], 2, "cannot read missing.db"),
])
def test_what_goes_wrong_is_left_on_the_screen(terminal, arguments, status, message):
    terminal.start(*arguments)
    assert message in terminal.ends_with(status)


def test_a_recording_is_followed_to_its_end(terminal, live, tmp_path):
    terminal.start()
    terminal.shows(r"recording(.|\n)*begun at 0:")
    (tmp_path / "stop").touch()
    terminal.shows("ended with status 3")
    terminal.tmux("send-keys", "m")
    terminal.shows("no mark")
    terminal.tmux("send-keys", "q")
    terminal.ends_with(0)


def test_everything_fits_80_by_24_and_other_sizes(terminal, game):
    terminal.start(game)
    text = terminal.shows("q quit")

    assert "median 10.00 ms" in text and "Bound by  cpu" in text and "█" in text
    assert re.search(r"94.00 ms +shader +first draw", text)
    assert re.search(r"4.00 ms +1.00 ms +1  影 shadows *\n.*1.00 ms +1.00 ms +1  sky", text)
    assert "\x1b[32m" in terminal.text("-e")

    for width, height in (3, 2), (20, 6), (140, 50):
        terminal.tmux("resize-window", "-x", width, "-y", height)
    terminal.shows(r"\A(.*\n){49} m mark")
    assert max(map(len, terminal.text().splitlines())) == 139


@pytest.mark.parametrize("env", [{"TERM": "vt100"}, {"NO_COLOR": "1"}])
def test_a_plain_terminal_gets_plain_text(terminal, game, env):
    terminal.start(game, env={**env, "LC_ALL": "C"})
    text = terminal.shows("q quit")

    assert text.isascii() and "#" in text and "^" in text
    assert not re.search(r"\x1b\[3[0-7]m", terminal.text("-e"))


def test_names_stay_text(terminal, db):
    terminal.start(write(db, [10] * 9, [run_of(HOSTILE[-12:], 1)]))
    assert "Rate" in terminal.shows(r"\?\[2J\?")


def test_a_file_that_goes_bad_restores_the_terminal(terminal, game):
    terminal.start(game)
    terminal.shows("q quit")
    game.unlink()
    assert "cannot read" in terminal.ends_with(2)


def test_the_gpus_load_clocks_and_memory_are_shown(terminal, tmp_path):
    terminal.start("--", *client.command(play, str(tmp_path)), **build.on_fake_amdgpu())
    terminal.shows(r"^GPU +load [\d.]+ ?%, clock [\d.]+ .Hz, memory clock .*VRAM")


def test_a_long_recording_is_not_read_whole(terminal, db):
    synthetic.write_long(db, 100_000, passes_per_frame=2)
    terminal.start(db)
    terminal.shows(r"frame 99999(.|\n)*render pass")

    bytes_read = int(Path(f"/proc/{terminal.pid()}/io").read_text().split()[1])
    assert bytes_read < db.stat().st_size / 5


def test_top_needs_a_terminal(game):
    assert "needs a terminal" in glperfmon("top", game, status=2).stderr


def test_a_mark_is_there_at_once_and_at_its_moment(live):
    path = live
    before = time.monotonic_ns()
    said = glperfmon("mark", " boss's room ", cwd=path.parent).stdout
    after = time.monotonic_ns()
    [(moment, name)] = Recording(path).rows("SELECT * FROM marks WHERE name != 'begun'")

    assert name == "boss's room" and said.startswith("boss's room at ")
    assert before < Recording(path).properties()["monotonic_origin"] + moment < after


@pytest.mark.parametrize("name, message", [
    ("boss", "is not being recorded"), ("f12", "needs another name"), ("3", "needs another name"),
    ("", "1 to 100 bytes"), ("x" * 101, "1 to 100 bytes"),
])
def test_a_mark_that_cannot_work_is_refused(game, name, message):
    assert message in glperfmon("mark", name, game, status=2).stderr
