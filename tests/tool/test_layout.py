# SPDX-License-Identifier: MIT
"""The tree matches docs/architecture.md, and its imports run one way."""

import re

from support import build

SRC = build.SOURCE / "src"

# Each part of the command may include those before it. Subcommands may include them all.
COMMAND_PARTS = ["support", "recording", "stacks", "analysis", "output", "launch"]

MAY_INCLUDE = {
    "util": set(),
    "protocol": {"util"},
    "core": {"util"},
    "backends": {"util"},
    "frontend": {"util", "core"},
    "inject": {"util", "core", "frontend", "protocol"},
    "command": {"util", "core", "protocol"},
}

# (file or folder, what else it may include)
EXCEPTIONS = [
    ("backends/plugin.", "core/"),
    ("command/support/headless.c", "inject/gl/"),
    ("command/check/", "backends/"),
    ("command/launch/", "command/subcommand.h"),
    ("inject/itt/", "backends/itt/collector.h"),
    ("inject/opencl/", "backends/opencl/collector.h"),
]


def includes():
    for path in SRC.rglob("*.[ch]"):
        for header in re.findall(r'^#include "(.+/.+)"', path.read_text(), re.MULTILINE):
            yield str(path.relative_to(SRC)), header


def is_allowed(file, header):
    (top, part, *_), (its_top, its_part, *_) = file.split("/"), header.split("/")
    if any(file.startswith(place) and header.startswith(extra) for place, extra in EXCEPTIONS):
        return True
    if top != its_top:
        return its_top in MAY_INCLUDE[top]
    if top == "command" and part in COMMAND_PARTS:
        return its_part in COMMAND_PARTS[:COMMAND_PARTS.index(part) + 1]
    if top == "inject" and part == "capture":
        return its_part == "capture"
    return True


def test_imports_run_one_way():
    assert [pair for pair in includes() if not is_allowed(*pair)] == []


def test_the_rules_catch_an_import_that_runs_the_wrong_way():
    assert not is_allowed("inject/gl/context.c", "command/support/fail.h")
    assert not is_allowed("command/recording/reader.c", "command/analysis/frames.h")
    assert not is_allowed("command/launch/launch.c", "inject/entry.h")


def test_nothing_outside_the_command_exits():
    assert [path for path in SRC.rglob("*.[ch]") if "command" not in path.relative_to(SRC).parts
            and re.search(r"^\s+(exit|abort|assert)\(", path.read_text(), re.MULTILINE)] == []


def test_the_architecture_page_names_the_folders_that_there_are():
    page = (build.SOURCE / "docs/architecture.md").read_text()
    folders = [path for pattern in ("*", "inject/*", "command/*") for path in SRC.glob(pattern)]

    assert set(re.findall(r"`src/([\w/]+)/`", page)) == {
        str(path.relative_to(SRC)) for path in folders if path.is_dir()}
