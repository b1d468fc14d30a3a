# SPDX-License-Identifier: MIT
"""glibc treats a program differently once it has an audit library. The program must not notice."""

import re
import shutil

import pytest

from support import build

# Prints its name as `ps` shows it, and how many of the libraries in its arguments it could open.
OPENER = r"""
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
int main(int argc, char **argv) {
   char name[16];
   int opened = 0;
   while (opened + 1 < argc && dlopen(argv[opened + 1], RTLD_NOW))
      opened++;
   prctl(PR_GET_NAME, name);
   printf("%s %d\n", name, opened);
   if (getenv("FREE_WRONGLY"))
      free(argv);
}
"""
HOARDER = """
__attribute__((tls_model("initial-exec"))) static _Thread_local char hoard[SIZE];
char *touch(void) { return hoard; }
"""
VALGRIND = ("valgrind", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all")


def compile_c(path, source, *options):
    build.run("cc", "-w", "-xc", "-", "-xnone", "-o", path, *options, input=source)
    return path


def hoarder(path, size):
    return compile_c(path, HOARDER, "-shared", "-fPIC", f"-DSIZE={size}")


def opener(folder, linked_size):
    """Started through a link, whose name a restart could lose."""
    linked = hoarder(folder / "liblinked.so", linked_size)
    (folder / "game").symlink_to(compile_c(folder / "real", OPENER, "-Wl,--no-as-needed", linked))
    return folder / "game"


@pytest.mark.parametrize("tunables", [
    None, "glibc.rtld.optional_static_tls=4000", "glibc.rtld.nns=6"])
@pytest.mark.parametrize("linked_size", [16, 512, 1150, 1300, 2700, 20000])
def test_dlopen_has_at_least_the_static_tls_of_a_plain_run(tmp_path, linked_size, tunables):
    program, first = opener(tmp_path, linked_size), hoarder(tmp_path / "first.so", 1400)
    small = hoarder(tmp_path / "small.so", 32)
    libraries = [first, *(shutil.copy(small, tmp_path / f"{n}.so") for n in range(150))]

    def run(under, *ours):
        result = build.run(*under, program, *ours, *libraries, env={"GLIBC_TUNABLES": tunables})
        name, opened = result.stdout.split()
        return name, int(opened) - len(ours)

    plain = run(())
    ours = run(build.RUN, build.BUILD / "libglperfmon-layer.so")

    assert 1 <= plain[1] < len(libraries)
    assert ours[0] == plain[0] == "game" and ours[1] >= plain[1]


def test_a_restart_needs_no_proc_and_keeps_a_scripts_arguments(tmp_path):
    script = tmp_path / "script"
    script.write_text('#!/bin/sh -e\necho "$0 $# $2"\n')
    script.chmod(0o755)
    hoarding = f"LD_PRELOAD={hoarder(tmp_path / 'large.so', 20000)}"

    result = build.run(*build.RUN, "bwrap", "--dev-bind", "/", "/", "--tmpfs", "/proc",
                       "env", hoarding, script, script, "a b")
    assert result.stdout == f"{script} 2 a b\n"


def test_a_library_that_aligns_its_static_tls_widely_still_starts(tmp_path):
    library = compile_c(tmp_path / "aligned.so", f"_Alignas(128) {HOARDER}", "-shared", "-fPIC",
                        "-DSIZE=16")

    assert build.run(*build.RUN, "env", f"LD_PRELOAD={library}", "echo", "a").stdout == "a\n"


def test_an_allocator_that_starts_a_thread_as_blenders_does():
    result = build.run(*build.RUN, "env", "LD_PRELOAD=libjemalloc.so.2",
                       "MALLOC_CONF=background_thread:true", "ls", "/proc/self/task")
    assert len(result.stdout.split()) > 1 and "preloaded" not in result.stderr


MANY_OPENER = """
#include <dlfcn.h>
int main(int argc, char **argv) {
   int *(*first)(void) = dlsym(dlopen(argv[1], RTLD_NOW), "touch");
   *first() = 7;
   for (int i = 2; i < argc; i++)
      *((int *(*)(void))dlsym(dlopen(argv[i], RTLD_NOW), "touch"))() = 1;
   return *first();
}
"""


@pytest.mark.parametrize("num_linked", [1, 13, 14, 20])
def test_many_libraries_with_thread_local_storage(tmp_path, num_linked):
    library = compile_c(tmp_path / "lib.so", "_Thread_local int own __attribute__(("
                        'visibility("hidden"))); int *touch(void) { return &own; }',
                        "-shared", "-fPIC")
    copies = [shutil.copy(library, tmp_path / f"lib{number}.so") for number in range(80)]
    game = compile_c(tmp_path / "game", MANY_OPENER, "-Wl,--no-as-needed", *copies[:num_linked])

    build.run(*build.RUN, "env", "-u", "LD_PRELOAD", game, *copies, status=7)


@pytest.mark.parametrize("linked_size", [16, 20000])
@pytest.mark.parametrize("is_faulty", [False, True])
def test_valgrind_finds_the_errors_of_a_plain_run(tmp_path, linked_size, is_faulty):
    program = opener(tmp_path, linked_size)
    env = {"FREE_WRONGLY": 1 if is_faulty else None}

    for under in ((), build.RUN):
        result = build.run(*under, "env", "-u", "LD_PRELOAD", *VALGRIND, program, env=env,
                           status=9 * is_faulty)
        assert re.findall(r"ERROR SUMMARY: (\d+)", result.stderr) == [str(int(is_faulty))]
