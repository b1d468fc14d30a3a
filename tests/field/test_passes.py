# SPDX-License-Identifier: MIT
"""Turning an effect on shows up as the passes and programs that do its work."""

import re

import pytest

from field import programs
from support import build

pytestmark = pytest.mark.slow


def new_rows(before, after, key):
    """Those that take GPU time only after the change."""
    known = {row["name"] for row in before[key]}
    return [row for row in after[key] if row["name"] not in known and row["per_frame"]["gpu_time"]]


def sources(db, rows):
    return [build.glperfmon("report", db, "--program", row["name"]).stdout for row in rows]


def test_godots_shadows(db):
    before, after = (programs.record(db, programs.godot(db.parent, 60, shadows),
                                     env={"MESA_SHADER_CACHE_DISABLE": "true"})[1]
                     for shadows in (False, True))
    [shadows] = new_rows(before, after, "passes")

    assert re.fullmatch(r"framebuffer \d+ 1024x1024 D\d+F?", shadows["name"])
    assert shadows["per_frame"]["draws"] >= 20
    assert any("#define RENDER_DEPTH\n" in source and "#define USE_SHADOW\n" not in source
               for source in sources(db, after["programs"]))
    assert any("#define LIGHT_DIRECTIONAL_SHADOW\n" in source
               for source in sources(db, new_rows(before, after, "programs")))


def test_supertuxkarts_ambient_occlusion(db):
    before, after = (
        programs.record(db, programs.supertuxkart("--enable-dynamic-lights", option))[1]
        for option in ("--disable-ssao", "--enable-ssao"))
    added = sorted(new_rows(before, after, "programs"), key=lambda row: -row["gpu_time"])

    assert any("occlusion" in source.lower() or "ssao" in source.lower()
               for source in sources(db, added[:3]))
    assert any(re.search(r" R16F$", row["name"]) for row in new_rows(before, after, "passes"))
