# SPDX-License-Identifier: MIT
"""GLPERFMON_BACKENDS: what is loaded, in what order, and what is skipped."""

import os

import pytest

from kit.plugins import QUIRKY, listing, loading, quirky, tool
from support import build, client, perfmon
from support.contexts import current_context


def backends(counters):
    return list(dict.fromkeys(counter["backend"] for counter in counters.values()))


def test_plugins_follow_the_builtins_and_folders_are_sorted(tmp_path):
    folder = tmp_path / "a folder"
    folder.mkdir()
    for name in ("mid", "zed", "abc", ".hidden"):
        quirky(folder, name)
    (folder / "notes.txt").write_text("not a library")
    quirky(tmp_path, "last")

    counters, messages = listing(quirky(tmp_path, "one"), folder, "last.so", cwd=tmp_path)

    assert messages == []
    *builtins, metrics = backends(listing()[0])
    assert backends(counters) == [*builtins, "one", "abc", "mid", "zed", "last", metrics]


def test_a_plugin_for_the_first_interface_still_works(tmp_path):
    plugin = quirky(tmp_path, "version-1")

    assert listing(plugin)[0]["version-1-0"]["available"]
    assert build.glperfmon("check", plugin).stdout.endswith("\n0 faults\n")


def test_the_drivers_groups_stay_first(tmp_path):
    options = build.on_fake_amdgpu(**loading(quirky(tmp_path, "sound")))
    with_plugin = client.call(group_names, **options)
    without = client.call(group_names, **build.on_fake_amdgpu())
    drivers = [name for name in without if name != name.lower()]

    assert [name for name in with_plugin if name != "sound-group-0"] == without
    assert with_plugin[:len(drivers)] == drivers
    assert with_plugin[-2:] == ["sound-group-0", "amdgpu-metrics"]


def group_names():
    current_context()
    return list(perfmon.groups())


def assert_skipped(tmp_path, item, cause):
    counters, messages = listing(item, quirky(tmp_path, "sound"))

    assert messages == [f"glperfmon: skipping the plug-in {item}: {cause}"]
    assert counters["sound-0"]["available"] and counters["wall-time"]["available"]


@pytest.mark.parametrize("name, cause", [
    ("too-new", "it is too new: its interface is version 3, and ours is 2"),
    ("declines", "it declines version 2 of the interface"),
    ("incomplete", "it is incomplete: it has no end_query"),
    ("unversioned", "it is incomplete: it has no version"),
    ("software", "there is already a backend named software"),
])
def test_a_plugin_that_does_not_agree_is_skipped(tmp_path, name, cause):
    assert_skipped(tmp_path, quirky(tmp_path, name), cause)


def zero_after(size):
    return lambda data: data[:size].ljust(len(data), b"\0")


@pytest.mark.parametrize("spoil, cause", [
    (lambda data: b"", "it is not a shared library"),
    (lambda data: b"INPUT(-lsomething)\n" * 9, "it is not a shared library"),
    (lambda data: data[:4] + bytes([3 - data[4]]) + data[5:], "it is built for another word size"),
    (lambda data: data[:100], "it is truncated"),
    (lambda data: data[:5000], "it is truncated"),
    (lambda data: data[:-1], "it is truncated"),
    (zero_after(4096), "it is truncated"),
])
def test_a_damaged_file_is_skipped(tmp_path, spoil, cause):
    path = tmp_path / "damaged.so"
    path.write_bytes(spoil(QUIRKY.read_bytes()))
    assert_skipped(tmp_path, path, cause)


@pytest.mark.parametrize("make, cause", [
    (lambda path: None, "No such file or directory"),
    (os.mkfifo, "it is not a regular file"),
    (os.mkdir, "the folder has no file named *.so"),
])
def test_what_is_no_file_is_skipped(tmp_path, make, cause):
    make(tmp_path / "odd.so")
    assert_skipped(tmp_path, tmp_path / "odd.so", cause)


@pytest.mark.parametrize("code, cause", [
    ("int other;", "it does not export glperfmon_backend_entry"),
    ("void gone(void); void glperfmon_backend_entry(void) { gone(); }",
     "{}: undefined symbol: gone"),
])
def test_a_missing_symbol_is_skipped(tmp_path, code, cause):
    path = tmp_path / "other.so"
    tool("cc", "-shared", "-fPIC", "-xc", "-", "-o", path, input=code)
    assert_skipped(tmp_path, path, cause.format(path))


def test_duplicates_and_empty_items_are_skipped(tmp_path):
    (tmp_path / "other").mkdir()
    first, namesake = quirky(tmp_path, "sound"), quirky(tmp_path / "other", "sound")
    counters, messages = listing("", first, first, namesake, "")

    assert backends(counters).count("sound") == 1
    assert [line.removeprefix("glperfmon: skipping ") for line in messages] == [
        "an empty item of GLPERFMON_BACKENDS",
        f"the plug-in {first}: it is already loaded",
        f"the plug-in {namesake}: there is already a backend named sound",
    ]


def test_the_limit_is_named(tmp_path):
    paths = [quirky(tmp_path, f"p{number:02}") for number in range(65)]
    counters, messages = listing(tmp_path)

    assert "p63-0" in counters
    assert messages == [f"glperfmon: skipping the plug-in {paths[64]}: the limit is 64 plug-ins"]


def count_in_three_contexts():
    for _ in range(3):
        current_context()
        assert list(perfmon.measure(lambda: None, "sound-0")) == ["sound-0"]


def test_a_program_runs_on_and_hears_of_each_plugin_once(tmp_path):
    for name in ("declines", "fails", "sound"):
        quirky(tmp_path, name)
    result = build.run(*build.RUN, *client.command(count_in_three_contexts),
                       env=client.environment(loading(tmp_path)))

    declines, fails = result.stderr.splitlines()
    assert "declines.so" in declines
    assert "fails" in fails and "failed to start" in fails
