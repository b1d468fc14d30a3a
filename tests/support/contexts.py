# SPDX-License-Identifier: MIT
"""GL contexts on surfaceless EGL and on GLX, each with a surface of SIZE x SIZE."""

import ctypes as c
import functools

from .gl import GL, array, function

SIZE = 32
P, INT, XID = c.c_void_p, c.c_int, c.c_ulong

# (major, minor, profile bit). Mesa gives the newest version of a profile unless it is overridden.
APIS = {"compat": (2, 1, 2), "core": (3, 3, 1), "es1": (1, 1, 4), "es2": (2, 0, 4),
        "es3": (3, 0, 4)}


def ints(*values):
    return array(INT, values)


def egl_address(name):
    return function("libEGL.so.1", "eglGetProcAddress", P, c.c_char_p)(f"egl{name}".encode())


def egl(name, result, *parameters):
    return c.CFUNCTYPE(result, *parameters)(egl_address(name))


def glx(name, result, *parameters):
    address = function("libGLX.so.0", "glXGetProcAddress", P, c.c_char_p)(f"glX{name}".encode())
    return c.CFUNCTYPE(result, *parameters)(address)


def x11(name, result, *parameters):
    return function("libX11.so.6", f"X{name}", result, *parameters)


def egl_display(device=None):
    """The surfaceless display, or that of the EGL device with this index."""
    platform, native = 0x31DD, None
    if device is not None:
        devices, count = (P * 8)(), INT()
        assert egl("QueryDevicesEXT", INT, INT, P, P)(8, devices, c.byref(count))
        platform, native = 0x313F, devices[device]
    display = egl("GetPlatformDisplay", P, INT, P, P)(platform, native, None)
    assert egl("Initialize", INT, P, P, P)(display, None, None)
    return display


class EglContext:
    def __init__(self, api="compat", share=None, no_error=False, device=None):
        major, minor, profile = APIS[api]
        self.api = 0x30A0 if profile == 4 else 0x30A2
        self.display = egl_display(device)

        config, count = P(), INT()
        renderable = 4 if profile == 4 else 8
        pbuffer_rgba8 = ints(0x3033, 1, 0x3040, renderable, 0x3024, 8, 0x3021, 8, 0x3038)
        egl("ChooseConfig", INT, P, P, P, INT, P)(
            self.display, pbuffer_rgba8, c.byref(config), 1, c.byref(count))
        self.surface = egl("CreatePbufferSurface", P, P, P, P)(
            self.display, config, ints(0x3057, SIZE, 0x3056, SIZE, 0x3038))

        attributes = [0x3098, major, 0x30FB, minor]
        attributes += [0x30FD, 1] * (api == "core") + [0x31B3, 1] * no_error + [0x3038]
        egl("BindAPI", INT, INT)(self.api)
        self.handle = egl("CreateContext", P, P, P, P, P)(
            self.display, config, share and share.handle, ints(*attributes))
        assert self.handle and self.surface

    def _make_current(self, surface, handle):
        egl("BindAPI", INT, INT)(self.api)
        return egl("MakeCurrent", INT, P, P, P, P)(self.display, surface, surface, handle)

    def try_make_current(self):
        return self._make_current(self.surface, self.handle)

    def make_current(self):
        assert self.try_make_current()

    def release(self):
        assert self._make_current(None, None)

    def swap(self):
        assert egl("SwapBuffers", INT, P, P)(self.display, self.surface)

    def destroy(self):
        assert egl("DestroyContext", INT, P, P)(self.display, self.handle)
        assert egl("DestroySurface", INT, P, P)(self.display, self.surface)


@functools.cache
def x_display():
    x11("InitThreads", INT)()
    return x11("OpenDisplay", P, P)(None)


class GlxContext:
    def __init__(self, api="compat", share=None, no_error=False):
        GL.loader = ("libGLX.so.0", "glXGetProcAddress")
        major, minor, profile = APIS[api]
        self.display = x_display()

        double_buffered_rgba8 = ints(5, 1, 8, 8, 11, 8, 0)
        config = glx("ChooseFBConfig", c.POINTER(P), P, INT, P, P)(
            self.display, 0, double_buffered_rgba8, c.byref(INT()))[0]
        root = x11("DefaultRootWindow", XID, P)(self.display)
        self.surface = x11("CreateSimpleWindow", XID, P, XID, *[INT] * 5, XID, XID)(
            self.display, root, 0, 0, SIZE, SIZE, 0, 0, 0)

        attributes = [0x2091, major, 0x2092, minor, 0x9126, profile] + [0x31B3, 1] * no_error + [0]
        self.handle = glx("CreateContextAttribsARB", P, P, P, P, INT, P)(
            self.display, config, share and share.handle, 1, ints(*attributes))
        assert self.handle and self.surface

    def make_current(self):
        assert glx("MakeContextCurrent", INT, P, XID, XID, P)(
            self.display, self.surface, self.surface, self.handle)

    def release(self):
        assert glx("MakeCurrent", INT, P, XID, P)(self.display, 0, None)

    def swap(self):
        glx("SwapBuffers", None, P, XID)(self.display, self.surface)

    def destroy(self):
        glx("DestroyContext", None, P, P)(self.display, self.handle)
        x11("DestroyWindow", INT, P, XID)(self.display, self.surface)


PLATFORMS = {"egl": EglContext, "glx": GlxContext}


def current_context(api="compat", platform="egl", **options):
    context = PLATFORMS[platform](api, **options)
    context.make_current()
    return context
