# SPDX-License-Identifier: MIT
"""Draws whose vertices, primitives and samples are known exactly, in any API from GLES 2 up."""

import contextlib
import ctypes as c

from .gl import array, gl


def flat_program(salt=0):
    """`salt` makes a program that the driver has not seen."""
    return gl.program({
        gl.VERTEX_SHADER: "#version 100\nattribute vec4 position;"
                          "void main() { gl_Position = position; }",
        gl.FRAGMENT_SHADER: "#version 100\nprecision mediump float;"
                            f"void main() {{ gl_FragColor = vec4(1.0 / {salt + 1}.0); }}",
    })


def prepare():
    if not gl.string(gl.VERSION).startswith("OpenGL ES"):
        gl.BindVertexArray(gl.gen(gl.GenVertexArrays))
    covering_triangle = array(c.c_float, [-1, -1, 3, -1, -1, 3] * 16)
    gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
    gl.BufferData(gl.ARRAY_BUFFER, c.sizeof(covering_triangle), covering_triangle, gl.STATIC_DRAW)
    gl.VertexAttribPointer(0, 2, gl.FLOAT, False, 0, None)
    gl.EnableVertexAttribArray(0)
    gl.Enable(gl.SCISSOR_TEST)
    gl.UseProgram(flat_program())
    draw()


def draw(triangles=1, width=4, height=4):
    """One call, of up to 16 triangles that each pass width x height samples."""
    gl.Scissor(0, 0, width, height)
    gl.DrawArrays(gl.TRIANGLES, 0, 3 * triangles)


@contextlib.contextmanager
def debug_group(name):
    gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 0, -1, name)
    yield
    gl.PopDebugGroup()
