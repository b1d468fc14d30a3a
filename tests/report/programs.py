# SPDX-License-Identifier: MIT
"""GL programs whose stutters, passes and counts are known."""

import ctypes as c
import mmap
import random
import time

from support import scene
from support.contexts import current_context
from support.gl import gl
from support.scene import debug_group
from support.work import spin

KINDS = ["shader", "upload", "readback", "gpu-wait", "swap", "off-cpu", "page-faults", "program"]
SIDE = 1024
PLANTED_SECONDS = 0.04


def plan(seed, each):
    """{frame: cause}"""
    generator = random.Random(seed)
    kinds = generator.sample(KINDS * each, len(KINDS) * each)
    return {10 + 16 * slot + generator.randrange(14): kind for slot, kind in enumerate(kinds)}


def slow_program(salt, steps):
    body = "".join(f"v = sin(v * {salt}.{step + 1} + v.yzwx);" for step in range(steps))
    return gl.program({
        gl.VERTEX_SHADER: "#version 100\nattribute vec4 position;"
                          "void main() { gl_Position = position; }",
        gl.FRAGMENT_SHADER: "#version 100\nprecision highp float;"
                            f"void main() {{ vec4 v = gl_FragCoord; {body} gl_FragColor = v; }}",
    })


def keep_on(action):
    until = time.monotonic() + PLANTED_SECONDS
    while time.monotonic() < until:
        action()


class Game:
    def __init__(self):
        self.context = current_context("core", "glx")
        scene.prepare()
        self.light = gl.get(gl.GetIntegerv, gl.CURRENT_PROGRAM)
        self.heavy = slow_program(1, 8)
        self.pixels = c.create_string_buffer(b"\1" * (SIDE * SIDE * 4))

        self.target = gl.gen(gl.GenFramebuffers)
        gl.BindTexture(gl.TEXTURE_2D, texture := gl.gen(gl.GenTextures))
        gl.TexStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, SIDE, SIDE)
        gl.BindFramebuffer(gl.FRAMEBUFFER, self.target)
        gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)

        self.render_heavily(1)
        gl.Finish()
        started = time.process_time()
        self.render_heavily(1)
        gl.Finish()
        self.layers_to_stutter = 1 + int(2 * PLANTED_SECONDS / (time.process_time() - started))

    def render_heavily(self, layers, side=SIDE):
        gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, self.target)
        gl.Viewport(0, 0, SIDE, SIDE)
        gl.UseProgram(self.heavy)
        gl.Enable(gl.BLEND)
        gl.BlendFunc(gl.ONE, gl.ONE)
        for _ in range(layers):
            scene.draw(1, side, side)
        gl.Disable(gl.BLEND)
        gl.UseProgram(self.light)
        gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)

    def render(self, lit_side):
        with debug_group(b"Shadows"):
            scene.draw(4)
        with debug_group(b"Lighting"):
            self.render_heavily(1, lit_side)
        with debug_group(b"Interface"):
            for _ in range(6):
                scene.draw()

    def shader(self):
        gl.UseProgram(slow_program(random.randrange(2, 10**6), 12))
        scene.draw()
        gl.UseProgram(self.light)

    def upload(self):
        keep_on(lambda: gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, SIDE, SIDE, gl.RGBA,
                                         gl.UNSIGNED_BYTE, self.pixels))

    def readback(self):
        keep_on(lambda: gl.ReadPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, self.pixels))

    def gpu_wait(self):
        self.swap()
        gl.Finish()

    def swap(self):
        self.render_heavily(self.layers_to_stutter)

    def off_cpu(self):
        time.sleep(PLANTED_SECONDS)

    def page_faults(self):
        def touch_new_pages():
            with mmap.mmap(-1, 1 << 20, mmap.MAP_PRIVATE) as memory:
                memory[::mmap.PAGESIZE] = bytes(len(memory) // mmap.PAGESIZE)

        until = time.thread_time() + PLANTED_SECONDS
        while time.thread_time() < until:
            touch_new_pages()

    def program(self):
        spin(PLANTED_SECONDS)


def play(frames, stutters, lit_side=256):
    game = Game()
    for frame in range(frames):
        if frame in stutters:
            getattr(game, stutters[frame].replace("-", "_"))()
        game.render(lit_side)
        game.context.swap()
    gl.Finish()


def draw_steadily(frames, draws):
    context = current_context("core")
    scene.prepare()
    for _ in range(frames):
        with debug_group(b"scene"):
            for _ in range(draws):
                scene.draw()
        context.swap()
    gl.Finish()
