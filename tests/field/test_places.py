# SPDX-License-Identifier: MIT
"""Stutters of real programs lead to the code that we know them to be in."""

import os

import pytest

from field import programs
from stacks.hitches import holds, skip_without_perf
from support import build

pytestmark = pytest.mark.timed

# It prints each planted stutter's frame. Frame 0 ends with the first love.draw().
HITCHING_GAME = """
local frame, png, heap = -1, nil, {}
function love.load()
    local image = love.image.newImageData(1200, 1200)
    image:mapPixel(function(x, y) return (x * y) % 251 / 255, x / 1200, y / 1200, 1 end)
    png = image:encode("png")
    for i = 1, 1500000 do heap[i] = {i} end
    collectgarbage()
    collectgarbage("stop")
end
function love.draw()
    frame = frame + 1
    if frame == 30 or frame == 97 then
        print("png", frame)
        for _ = 1, 2 do love.image.newImageData(png) end
    elseif frame == 52 or frame == 121 then
        print("gc", frame)
        collectgarbage()
        collectgarbage("stop")
    elseif frame == 75 then
        print("blend", frame)
        love.graphics.setBlendMode("add")
    elseif frame == 145 then
        love.event.quit()
    end
    love.graphics.rectangle("fill", 10, 10, 50, 50)
    love.timer.sleep(0.005)
end"""


def modules_of(stutter):
    return [os.path.basename(location["module"] or "") for location in stutter["stack"]]


def test_love_names_zlib_luajit_and_a_change_of_blending(db):
    output, report = programs.record(db, programs.love(db.parent, HITCHING_GAME))
    skip_without_perf(report["stacks_missing"] or "")
    planted = {"png": [], "gc": [], "blend": []}
    for kind, frame in map(str.split, output.splitlines()):
        planted[kind] += [stutter for stutter in report["stutters"] if holds(stutter, int(frame))]

    # LÖVE has its PNG decoder built in, and calls zlib from there.
    assert any(stutter["stack"] for stutter in planted["png"])
    for stutter in planted["png"]:
        assert not stutter["stack"] or any(
            name.startswith(("libz.", "love", "liblove")) for name in modules_of(stutter)[:3])
        assert "lua_gc" not in stutter["summary"]

    assert any("lua_gc in libluajit" in stutter["summary"] for stutter in planted["gc"])
    [blend] = planted["blend"]
    assert blend["cause"] == "shader" and "love_PixelColor" in blend["object"]["source"]


@pytest.mark.slow
def test_supertuxkart_has_whole_stacks_and_its_own_functions(db):
    _, report = programs.record(db, programs.supertuxkart(), status=None)
    skip_without_perf(report["stacks_missing"] or "")
    folded = build.glperfmon("export", db, "--format", "folded").stdout
    times = [(stack, int(time)) for stack, time in
             (line.rsplit(" ", 1) for line in folded.splitlines())]

    # llvmpipe's vertex shaders are generated code, at which a stack ends.
    in_modules = [(stack, time) for stack, time in times if "[generated code]" not in stack]
    whole = sum(time for stack, time in in_modules if ";main;" in stack)
    assert whole > 0.9 * sum(time for _, time in in_modules)
    assert any("RaceManager::startNew;" in stack for stack, _ in times)
    assert "GL driver" in [function["function"] for function in report["functions"]]
