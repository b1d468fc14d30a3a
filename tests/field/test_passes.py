# SPDX-License-Identifier: MIT
"""Turning an effect on shows up as the passes and programs that do its work."""

import os
import re
import shutil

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
    known = {row["name"]: row["per_frame"]["draws"] for row in before["programs"]}
    [caster] = [row for row in after["programs"] if row["name"] in known and
                row["per_frame"]["draws"] - known[row["name"]] == shadows["per_frame"]["draws"]]
    assert "#define RENDER_DEPTH\n" in sources(db, [caster])[0]
    assert any("#define LIGHT_DIRECTIONAL_SHADOW\n" in source
               for source in sources(db, new_rows(before, after, "programs")))


def quick_supertuxkart_data(folder):
    """With dynamic lights it first filters the sky with 1,024 samples a texel, which takes llvmpipe
    minutes. This copy of its data takes 4."""
    shutil.copytree("/usr/share/games/supertuxkart/data", folder / "data", copy_function=os.symlink)
    shader = folder / "data/shaders/importance_sampling_specular.frag"
    source = shader.read_text().replace("i < 1024", "i < 4")
    shader.unlink()
    shader.write_text(source)
    return {"SUPERTUXKART_DATADIR": folder, "PATH": f"{os.environ['PATH']}:/usr/games"}


def test_supertuxkarts_ambient_occlusion(db):
    """The race need not end in its time limit: the frames until then are enough."""
    env = quick_supertuxkart_data(db.parent)
    before, after = (
        programs.record(db, programs.supertuxkart("--enable-dynamic-lights", option), env=env,
                        status=None)[1]
        for option in ("--disable-ssao", "--enable-ssao"))
    added = new_rows(before, after, "programs")

    assert any("out float AO;" in source for source in sources(db, added[:3]))
    assert any(row["name"].endswith(" R16F") for row in new_rows(before, after, "passes")[:3])
