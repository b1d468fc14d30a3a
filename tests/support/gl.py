# SPDX-License-Identifier: MIT
"""GL through ctypes and libglvnd: `gl.Clear(gl.COLOR_BUFFER_BIT)`."""

import ctypes as c
import functools

from . import registry

C_TYPES = {
    "void": None, "pointer": c.c_void_p, "GLsync": c.c_void_p, "GLDEBUGPROC": c.c_void_p,
    "GLDEBUGPROCKHR": c.c_void_p, "GLfloat": c.c_float, "GLclampf": c.c_float,
    "GLdouble": c.c_double, "GLboolean": c.c_ubyte, "GLint": c.c_int, "GLsizei": c.c_int,
    "GLintptr": c.c_ssize_t, "GLsizeiptr": c.c_ssize_t, "GLintptrARB": c.c_ssize_t,
    "GLsizeiptrARB": c.c_ssize_t, "GLint64": c.c_int64, "GLuint64": c.c_uint64,
}
DEBUG_CALLBACK = c.CFUNCTYPE(None, *[c.c_uint] * 4, c.c_int, c.c_char_p, c.c_void_p)


@functools.cache
def library(name):
    return c.CDLL(name)


def function(library_name, name, result, *parameters):
    return c.CFUNCTYPE(result, *parameters)((name, library(library_name)))


def array(c_type, values):
    return (c_type * len(values))(*values)


class GL:
    loader = ("libEGL.so.1", "eglGetProcAddress")

    @functools.cached_property
    def _registry(self):
        return registry.read_cache()

    def __getattr__(self, name):
        enums, functions = self._registry
        if name in enums:
            value = enums[name]
        elif name in functions:
            address = function(*self.loader, c.c_void_p, c.c_char_p)(f"gl{name}".encode())
            value = c.CFUNCTYPE(*(C_TYPES.get(t, c.c_uint) for t in functions[name]))(address)
        else:
            raise AttributeError(name)
        setattr(self, name, value)
        return value

    def get(self, getter, *arguments, type=c.c_int, initial=0):
        """Calls a function whose last parameter receives one value, and returns that."""
        value = type(initial)
        getter(*arguments, c.byref(value))
        return value.value

    def gen(self, generator):
        return self.get(generator, 1, type=c.c_uint)

    def delete(self, deleter, *names):
        deleter(len(names), array(c.c_uint, names))

    def string(self, name, *index):
        address = self.GetStringi(name, *index) if index else self.GetString(name)
        return c.string_at(address).decode() if address else None

    def collect_debug_messages(self):
        """Returns a list that gets (source, type, text) for each message."""
        messages = []

        def collect(source, kind, id, severity, length, text, data):
            messages.append((source, kind, text.decode()))

        self._callback = DEBUG_CALLBACK(collect)
        self.Enable(self.DEBUG_OUTPUT)
        self.Enable(self.DEBUG_OUTPUT_SYNCHRONOUS)
        self.DebugMessageCallback(self._callback, None)
        return messages

    def shader(self, kind, source):
        shader = self.CreateShader(kind)
        self.ShaderSource(shader, 1, array(c.c_char_p, [source.encode()]), None)
        self.CompileShader(shader)
        return shader

    def program(self, sources):
        """Links {shader type: source}."""
        program = self.CreateProgram()
        for kind, source in sources.items():
            self.AttachShader(program, self.shader(kind, source))
        self.BindAttribLocation(program, 0, b"position")
        self.LinkProgram(program)
        assert self.get(self.GetProgramiv, program, self.LINK_STATUS)
        return program


gl = GL()
