# SPDX-License-Identifier: MIT
"""Scenes with no debug groups, whose targets, programs and coverage are known."""

import collections
import json
import random
import time

from support import build, scene
from support.contexts import current_context
from support.gl import gl

VERTEX_SHADER = "#version 100\nattribute vec4 position; void main() { gl_Position = position; }"


def report(path, *options):
    return json.loads(build.glperfmon("report", path, "--json", *options).stdout)


def by_name(rows):
    return {row["name"]: row["per_frame"] for row in rows if not row["startup_only"]}


def label(kind, name, text):
    gl.ObjectLabel(kind, name, -1, text.encode())
    return name


def fragment_shader(steps):
    body = "".join(f"v = sin(v * 1.{step + 1} + v.yzwx);" for step in range(steps))
    return ("#version 100\nprecision highp float;"
            f"void main() {{ vec4 v = gl_FragCoord; {body} gl_FragColor = v; }}")


def make_program(steps):
    return gl.program({gl.VERTEX_SHADER: VERTEX_SHADER, gl.FRAGMENT_SHADER: fragment_shader(steps)})


def make_texture(width, height, format="RGBA8", levels=1):
    gl.BindTexture(gl.TEXTURE_2D, texture := gl.gen(gl.GenTextures))
    gl.TexStorage2D(gl.TEXTURE_2D, levels, getattr(gl, format), width, height)
    gl.BindTexture(gl.TEXTURE_2D, 0)
    return texture


def attach(texture, attachment="COLOR_ATTACHMENT0", level=0):
    gl.FramebufferTexture2D(gl.FRAMEBUFFER, getattr(gl, attachment), gl.TEXTURE_2D, texture, level)


def make_target(side):
    gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer := gl.gen(gl.GenFramebuffers))
    attach(make_texture(side, side))
    return framebuffer


def start(api="core", platform="egl"):
    """Blending keeps the driver from skipping what a later draw covers."""
    context = current_context(api, platform)
    scene.prepare()
    gl.Viewport(0, 0, 1024, 1024)
    gl.Enable(gl.BLEND)
    gl.BlendFunc(gl.ONE, gl.ONE)
    return context


def plan(seed, scale=1):
    """[(pass, the side of its target, [(program, the side that it covers)])]"""
    generator = random.Random(seed)
    sides = [scale * generator.choice([128, 256, 384]) for _ in range(generator.randint(1, 4))]
    return [(f"pass {index}", side,
             [(f"program {generator.choice([1, 3, 6])}", generator.randint(side // 2, side))
              for _ in range(generator.randint(1, 3))]) for index, side in enumerate(sides)]


def play(passes, frames, finish_each=None, pause=0):
    """Odd frames call glFinish after each "program", "pass" or "frame". Returns what that shows."""
    context, shown = start(platform="glx"), []
    programs = {name: label(gl.PROGRAM, make_program(int(name.split()[1])), name)
                for name in sorted({name for *_, draws in passes for name, _ in draws})}
    targets = [label(gl.FRAMEBUFFER, make_target(side), name) for name, side, _ in passes]

    def lap(kind, name):
        nonlocal started
        if finish_each == kind and frame % 2:
            gl.Finish()
            times[name] += time.monotonic_ns() - started
            started = time.monotonic_ns()

    for frame in range(frames):
        times, started = collections.Counter(), time.monotonic_ns()
        for target, (name, _, draws) in zip(targets, passes):
            gl.BindFramebuffer(gl.FRAMEBUFFER, target)
            for program, side in draws:
                gl.UseProgram(programs[program])
                scene.draw(1, side, side)
                lap("program", program)
            lap("pass", name)
        lap("frame", "frame")
        time.sleep(pause)
        context.swap()
        shown += times.items()
    return shown
