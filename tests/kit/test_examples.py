# SPDX-License-Identifier: MIT
"""The examples and the tutorial, built outside the tree against an installed copy."""

import os
import re
import shlex
import shutil

import pytest

from kit.plugins import listing, loading, tool
from support import build
from support.client import call
from support.contexts import current_context
from support.perfmon import measure

SANITIZE = "address,undefined" if build.is_sanitized() else "none"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed under DESTDIR, and then moved to a path with a space."""
    staging = tmp_path_factory.mktemp("installed")
    tool("meson", "install", "-C", build.BUILD, "--no-rebuild", "--destdir", staging / "root")
    return next(staging.rglob("bin/glperfmon")).parents[1].rename(staging / "moved prefix")


def libdir(prefix):
    return next(prefix.rglob("glperfmon.pc")).parents[1]


def finding(prefix):
    return {"PKG_CONFIG_PATH": str(libdir(prefix) / "pkgconfig")}


def copy_example(name, tmp_path):
    return shutil.copytree(build.SOURCE / "docs/examples" / name, tmp_path / name)


def make(project, *options, env=None, targets=(), succeeds=True):
    tool("meson", "setup", "build", "-Dwerror=true", f"-Db_sanitize={SANITIZE}", *options,
         cwd=project, env=env)
    return tool("ninja", "-C", "build", *targets, cwd=project, succeeds=succeeds)


def work_and_measure(*names):
    def work():
        start = os.times()
        while (now := os.times()).user < start.user + 0.03 or now.system < start.system + 0.03:
            os.urandom(1000)

    current_context()
    return measure(work, *names)


def tutorial_counter():
    section = (build.SOURCE / "docs/backends.md").read_text().split("## Add a counter")[1]
    return [re.search(f"```{kind}\n(.*?)```", section, re.DOTALL)[1] for kind in ("xml", "c")]


def add_element(project, element):
    xml = project / "rusage.xml"
    xml.write_text(xml.read_text().replace("</group>", f"{element}</group>"))


def test_the_example_backend_with_the_tutorials_counter(prefix, tmp_path):
    element, reader = tutorial_counter()
    assert len((element + reader).splitlines()) <= 15

    project = copy_example("backend", tmp_path)
    add_element(project, element)
    with open(project / "readers.c", "a") as readers:
        readers.write(reader)
    make(project, env=finding(prefix))

    command, plugin = prefix / "bin/glperfmon", project / "build/rusage.so"
    names = ["user-time", "peak-memory", "user-share", "system-time"]
    counters, messages = listing(plugin, command=command)
    assert [name for name in counters if counters[name]["group"] == "rusage"] == names
    assert messages == []
    build.run(command, "check", plugin)

    values = call(work_and_measure, *names, under=(command, "run", "--"), env=loading(plugin))
    assert list(values) == names
    assert values["user-time"] >= 10_000 and values["system-time"] >= 10_000
    assert values["peak-memory"] > 1 << 20 and 0 < values["user-share"] < 100


@pytest.mark.parametrize("name, complaint", [
    ("system-time", r"undefined reference to .rusage_read_system_time"),
    ("wall-time", r"rusage\.xml:\d+: duplicate counter 'wall-time', first at .*moved prefix/"),
])
def test_a_missing_reader_or_a_builtin_name_fails_the_build(prefix, tmp_path, name, complaint):
    project = copy_example("backend", tmp_path)
    add_element(project, tutorial_counter()[0].replace("system-time", name))

    assert re.search(complaint, make(project, env=finding(prefix), succeeds=False))


def assert_embeds(program, counter="wall-time", **variables):
    assert re.fullmatch(
        rf"{counter} of a clear: [1-9]\d*\n"
        r"debug output: glEndPerfMonitorAMD\(monitor 1 is not active\)\n"
        r"error of a second End: 0x502\n",
        build.run(program, counter, env=variables).stdout)


@pytest.mark.parametrize("static", [False, True])
def test_the_embedding_example(prefix, tmp_path, static):
    project = copy_example("embed", tmp_path)
    make(project, f"-Dstatic={static}", env=finding(prefix))
    program = project / "build/embed"

    assert ("libglperfmon.so" in tool("objdump", "--private-headers", program)) != static
    assert_embeds(program, LD_LIBRARY_PATH=libdir(prefix))
    assert_embeds(program, "peak-memory", LD_LIBRARY_PATH=libdir(prefix),
                  **loading(build.BUILD / "docs/examples/librusage.so"))


def test_both_examples_with_glperfmon_as_a_subproject(tmp_path):
    project = copy_example("backend", tmp_path)
    shutil.copy(build.SOURCE / "docs/examples/embed/embed.c", project)
    with open(project / "meson.build", "a") as recipe:
        recipe.write("executable('embed', 'embed.c', dependencies: "
                     "[dependency('glperfmon', static: true), dependency('osmesa')])\n")
    (project / "subprojects").mkdir()
    (project / "subprojects/glperfmon").symlink_to(build.SOURCE)
    make(project, "--force-fallback-for=glperfmon", "-Ddebug=false",
         targets=["embed", "rusage.so"])

    assert_embeds(project / "build/embed", "peak-memory", **loading(project / "build/rusage.so"))


CPP_HOST = """
#include <glperfmon/frontend.h>

extern "C" {
int log_once, array_grow, catalog_init, software_backend, builtin_backends;
}

int main()
{
   const glperfmon_backend *backends[] = {glperfmon_builtin_backend("software"), nullptr};
   glperfmon_context_info info = {sizeof(info), backends, nullptr, nullptr, nullptr};
   glperfmon_context *context = glperfmon_context_create(&info);
   auto get_groups = reinterpret_cast<PFNGLGETPERFMONITORGROUPSAMDPROC>(
      glperfmon_get_proc_address("glGetPerfMonitorGroupsAMD"));
   GLint count = 0;

   glperfmon_make_current(context);
   get_groups(&count, 0, nullptr);
   glperfmon_context_destroy(context);
   return count == 0;
}
"""


def test_a_static_cpp_host_may_use_our_internal_names(prefix, tmp_path):
    flags = shlex.split(tool("pkg-config", "--static", "--cflags", "--libs", "glperfmon",
                             env=finding(prefix)))
    flags[flags.index("-lglperfmon")] = "-l:libglperfmon.a"
    tool("c++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-xc++", "-", *flags,
         *[f"-fsanitize={SANITIZE}"] * build.is_sanitized(), "-o", tmp_path / "host",
         input=CPP_HOST)

    build.run(tmp_path / "host")


def test_the_demo_counts_under_the_layer_and_runs_without_it():
    monitor = build.BUILD / "docs/examples/monitor"
    values = dict(map(str.split, build.run(*build.RUN, monitor).stdout.splitlines()[1:]))

    assert (values["frames"], values["clears"], values["draw-calls"]) == ("120", "120", "1560")
    assert "has no GL_AMD_performance_monitor" in build.run(monitor).stdout
