# SPDX-License-Identifier: MIT
"""Drives the fake amdgpu kernel from inside a client. Its README has the scripts' syntax."""

import ctypes as c
import os
import time

from . import build
from .contexts import INT, P, egl
from .gl import function

EGL_DRM_RENDER_NODE_FILE_EXT = 0x3377


def without_driver_groups(chips="navi21", script="", **variables):
    """build.on_fake_amdgpu(), less the thousands of radeonsi's counters that are slow to list."""
    return build.on_fake_amdgpu(chips, script, RADEON_DISABLE_PERFCOUNTERS=1, **variables)


def script(*statements):
    run = function(None, "fake_amdgpu_script", c.c_int, c.c_char_p)
    assert run("\n".join(statements).encode()) == 0


def count(target, main_thread=False):
    name = "fake_amdgpu_count" + "_main_thread" * main_thread
    found = function(None, name, c.c_int64, c.c_char_p)(target.encode())
    assert found >= 0
    return found


def set_fdinfo(text, fd=None):
    """Replaces the fdinfo of one descriptor's client, or of the GL driver's."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    script(f'{"" if fd is None else f"fd{fd}."}fdinfo = "{escaped}"')


def node_of(gpu):
    return f"/dev/dri/renderD{128 + gpu}"


def open_node(gpu=0):
    return os.open(node_of(gpu), os.O_RDWR)


def egl_device_of(node):
    """The index of a render node, fake or real, among EGL's devices."""
    devices, count = (P * 8)(), INT()
    assert egl("QueryDevicesEXT", INT, INT, P, P)(len(devices), devices, c.byref(count))
    query = egl("QueryDeviceStringEXT", c.c_char_p, P, INT)
    files = [query(device, EGL_DRM_RENDER_NODE_FILE_EXT) for device in devices[:count.value]]
    return files.index(node.encode())


def descriptors(containing=""):
    """Those of this process whose link has this text in it."""
    found = set()
    for name in os.listdir("/proc/self/fd"):
        try:
            if containing in os.readlink(f"/proc/self/fd/{name}"):
                found.add(int(name))
        except FileNotFoundError:
            pass  # the listing's own
    return found


def eventually(condition, seconds=30):
    """Waits for a condition, with room for a loaded machine, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return value


def await_reads(target, number):
    """Returns once this many further reads of a sampled target are complete."""
    goal = count(target) + number + 1
    eventually(lambda: count(target) >= goal)
