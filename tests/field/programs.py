# SPDX-License-Identifier: MIT
"""Real programs that we did not write, set up to play a short scene with no sound or network."""

import glob
import json

from support import build

QUIET = {"SDL_AUDIODRIVER": "dummy", "ALSOFT_DRIVERS": "null", "GTK_A11Y": "none",
         "NO_AT_BRIDGE": "1"}


def environment(folder, **extra):
    """Keeps what a program saves out of the user's home."""
    return {**QUIET, "HOME": folder, "XDG_DATA_HOME": None, "XDG_CONFIG_HOME": None, **extra}


def love(folder, script):
    """The command for a LÖVE game with this main.lua, in a window of 320x240."""
    game = folder / "love"
    game.mkdir(exist_ok=True)
    (game / "conf.lua").write_text("""function love.conf(t)
        t.window.width, t.window.height, t.window.vsync = 320, 240, 0
        t.modules.audio, t.modules.joystick = false, false
    end""")
    (game / "main.lua").write_text(script)
    return ["love", game]


def godot(folder, frames, shadows=False):
    """The command for a Godot 3 scene of lit cubes, which prints its own frame rate."""
    project = folder / f"godot-{shadows}"
    project.mkdir(exist_ok=True)
    (project / "project.godot").write_text("""config_version=4
[application]
run/main_scene="res://main.tscn"
[display]
window/size/width=320
window/size/height=240
window/vsync/use_vsync=false
[rendering]
quality/directional_shadow/size=1024
""")
    (project / "main.tscn").write_text("""[gd_scene load_steps=2 format=2]
[ext_resource path="res://main.gd" type="Script" id=1]
[node name="Main" type="Spatial"]
script = ExtResource(1)
""")
    (project / "main.gd").write_text(f"""extends Spatial
var frame = 0
var started = 0
func _ready():
    var camera = Camera.new()
    add_child(camera)
    camera.translation = Vector3(0, 0, 8)
    var light = DirectionalLight.new()
    light.shadow_enabled = {str(shadows).lower()}
    add_child(light)
    for i in 20:
        var cube = MeshInstance.new()
        cube.mesh = CubeMesh.new()
        cube.translation = Vector3(i % 5 * 2.5 - 5, i / 5 * 2.5 - 4, -i % 3)
        add_child(cube)
func _process(_delta):
    frame += 1
    if frame == 10:
        started = OS.get_ticks_usec()
    if frame == {frames}:
        print("fps ", (frame - 10) * 1e6 / (OS.get_ticks_usec() - started))
        get_tree().quit()
""")
    return ["godot3", "--path", project, "--audio-driver", "Dummy"]


def supertuxkart(*options):
    """On llvmpipe it can stall for minutes, with or without us, so it has a time limit."""
    return ["timeout", "-s", "KILL", "100", "/usr/games/supertuxkart", "--no-sound", "--windowed",
            "--screensize=640x480", "--track=sandtrack", "--numkarts=4", "--profile-time=4",
            "--anisotropic=0", *(options or ["--disable-dynamic-lights"])]


def qt_example(name, seconds):
    [path] = glob.glob(f"/usr/lib/*/qt5/examples/opengl/{name}/{name}")
    return ["timeout", "--foreground", "--kill-after=3", "-s", "TERM", str(seconds), path]


def record(db, command, *options, env=None, status=0):
    """Returns the program's output, and the report."""
    result = build.glperfmon("record", "-o", db, *options, "--", *command, status=status,
                             env=environment(db.parent, **(env or {})), timeout=200)
    return result.stdout, json.loads(build.glperfmon("report", db, "--json").stdout)
