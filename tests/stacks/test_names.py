# SPDX-License-Identifier: MIT
"""Names come from the right file, or there are none."""

import http.server
import os
import shutil
import threading

import pytest

from support import build

from . import hitches
from .hitches import FOLDER, PROGRAM, Run, line_of

pytestmark = pytest.mark.timed

SLEEPS = ["timer"] * 3


def own_location(run, program):
    """The innermost of the program's own in the planted sleep."""
    return next(location for _, stutter in run.stutters for location in stutter["stack"]
                if location["module"] == str(program))


def split_debug_file(program, debug_file):
    build.run("objcopy", "--only-keep-debug", PROGRAM, debug_file)
    build.run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug_file}", PROGRAM, program)


def test_stripped_code_has_the_address_that_addr2line_takes(tmp_path):
    build.run("objcopy", "--strip-all", PROGRAM, program := tmp_path / "game")
    run = Run(tmp_path, SLEEPS, program)
    location = own_location(run, program)

    assert (location["function"], location["file"], location["line"]) == (None, None, None)
    assert f"game+{location['address']:#x}" in run.text()
    lines = build.run("addr2line", "-e", PROGRAM, hex(location["address"])).stdout
    assert "{}:{}".format(*line_of("timer")) in lines


def test_a_separate_debug_file_is_read_and_the_names_outlive_it(tmp_path):
    split_debug_file(program := tmp_path / "game", tmp_path / "game.debug")
    run = Run(tmp_path, SLEEPS, program)
    program.unlink()
    (tmp_path / "game.debug").unlink()
    assert "doze ({}:{})".format(*line_of("timer")) in run.text()


def test_another_builds_debug_file_is_not(tmp_path):
    split_debug_file(program := tmp_path / "game", tmp_path / "game.debug")
    build.run("objcopy", "--only-keep-debug", FOLDER / "hitches-fp", tmp_path / "game.debug")
    assert own_location(Run(tmp_path, SLEEPS, program), program)["function"] is None


def test_debuginfod_is_not_asked_but_its_cache_is_read(tmp_path):
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    build.run("objcopy", "--strip-all", PROGRAM, program := tmp_path / "game")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        env = {"DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}",
               "XDG_CACHE_HOME": tmp_path}
        try:
            run = Run(tmp_path, SLEEPS, program, env=env)
            assert own_location(run, program)["function"] is None

            (build_id,) = run.column(f"SELECT build_id FROM modules WHERE path = '{program}'")
            (folder := tmp_path / "debuginfod_client" / build_id).mkdir(parents=True)
            shutil.copy(PROGRAM, folder / "debuginfo")
            Run(tmp_path, SLEEPS, program, env=env).named("timer")
        finally:
            server.shutdown()
    assert not requests


def test_a_program_that_is_replaced_while_it_runs_keeps_its_names(tmp_path):
    shutil.copy(PROGRAM, program := tmp_path / "game")
    shutil.copy(FOLDER / "hitches-fp", tmp_path / "new")
    Run(tmp_path, ["!mv new game", *SLEEPS], program).named("timer")


@pytest.mark.parametrize("build_id", [True, False], ids=["build-id", "no-build-id"])
@pytest.mark.parametrize("replace", ["cp", "mv"])
def test_a_replaced_plugin_never_gives_a_wrong_name(tmp_path, replace, build_id):
    for name in hitches.PLUGINS:
        shutil.copy(FOLDER / f"lib{name}{'' if build_id else '-anonymous'}.so", tmp_path / name)
    os.rename(tmp_path / "first", plugin := tmp_path / "plugin.so")
    run = Run(tmp_path, [plugin, plugin, f"!{replace} other plugin.so", plugin, plugin])
    run.needing_perf()

    change = int(run.result.stdout.split()[2])
    names = {is_after: {location["function"] for _, stutter in run.stutters
                        for location in stutter["stack"] if location["module"] == str(plugin)
                        and (stutter["frame"] > change) == is_after} - {"plugin_run"}
             for is_after in (False, True)}
    assert names[False] == ({"first_worker"} if build_id and replace == "mv" else {None})
    assert names[True] == ({"other_worker"} if build_id else {None})


@pytest.mark.parametrize("flags", [["clang"], ["gcc", "-gsplit-dwarf"], ["gcc", "-gdwarf-4", "-gz"],
                                   ["gcc", "-flto", "-Wl,--build-id=none"]], ids=" ".join)
def test_other_toolchains_lines_are_read(tmp_path, flags):
    build.run(*flags, "-O2", "-g", "-shared", "-fPIC", "-DWORKER=first_worker",
              hitches.SOURCES / "plugin.c", "-o", plugin := tmp_path / "plugin.so", cwd=tmp_path,
              env={"LD_PRELOAD": None})
    run = Run(tmp_path, [plugin] * 2).needing_perf()
    assert any(hitches.is_named("first", stutter) for _, stutter in run.stutters)
