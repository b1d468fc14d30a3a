# SPDX-License-Identifier: MIT
"""Holds the amdgpu and drm backends to a real card: ./dev test tests/gpu/test_hardware.py -s"""

import os
import time
from pathlib import Path

import pytest

from support import build, scene
from support.client import call
from support.contexts import current_context
from support.fake_amdgpu import egl_device_of
from support.gl import gl
from support.perfmon import counters, measure

MIB = 1 << 20


def is_amdgpu(node):
    number = os.stat(node).st_rdev
    uevent = Path(f"/sys/dev/char/{os.major(number)}:{os.minor(number)}/device/uevent")
    return "DRIVER=amdgpu\n" in uevent.read_text()


def amdgpu_nodes():
    """Through calls that the fake wraps, so that this finds its GPUs too."""
    names = os.listdir("/dev/dri") if os.path.isdir("/dev/dri") else []
    nodes = [f"/dev/dri/{name}" for name in sorted(names) if name.startswith("renderD")]
    return list(filter(is_amdgpu, nodes))


def prepare_large_target():
    scene.prepare()
    gl.BindRenderbuffer(gl.RENDERBUFFER, target := gl.gen(gl.GenRenderbuffers))
    gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 2048, 2048)
    gl.BindFramebuffer(gl.FRAMEBUFFER, gl.gen(gl.GenFramebuffers))
    gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target)
    gl.Viewport(0, 0, 2048, 2048)
    gl.Enable(gl.BLEND)
    gl.BlendFunc(gl.ONE, gl.ONE)


def draw_for(seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for _ in range(20):
            scene.draw(16, 2048, 2048)
        gl.Finish()


def measure_card(node):
    current_context(device=egl_device_of(node))
    names = [name for name, counter in counters().items()
             if counter.group_name.startswith(("amdgpu-", "drm"))]
    prepare_large_target()
    draw_for(0.1)
    return gl.string(gl.RENDERER), measure(lambda: draw_for(1), "wall-time", *names), names


def check_cards(**options):
    nodes = call(amdgpu_nodes, **options)
    assert nodes
    for node in nodes:
        renderer, values, names = call(measure_card, node, **options)
        print(f"\n{node}: {renderer}")
        for name in names:
            print(f"  {name:24} {values.get(name, 'no value')}")

        # Power is listed without being tried.
        assert set(names) - set(values) <= {"gpu-power"}
        assert values["vram-usage"] + values["gtt-usage"] >= 16 * MIB
        for block in ("gui", "shaders", "cb"):
            assert values[f"gpu-{block}-busy"] >= 10

        # Wide enough for any card at work, and too narrow for a wrong unit.
        plausible = {
            "gpu-load": (1, 100), "gpu-temperature": (5, 120), "gpu-power": (1, 1000),
            "shader-clock": (1e8, 4e9), "memory-clock": (5e7, 5e9), "gpu-voltage": (0.3, 1.7),
            "engine-gfx-time": (1, 2 * values["wall-time"]),
        }
        for name, (low, high) in plausible.items():
            assert low <= values.get(name, low) <= high, name


def test_real_cards():
    if not amdgpu_nodes():
        pytest.skip("missing hardware: there is no amdgpu render node")
    check_cards(env={"LIBGL_ALWAYS_SOFTWARE": None})


def test_the_same_checks_pass_on_the_fake():
    check_cards(**build.on_fake_amdgpu("polaris10,navi21", "register.grbm_status = 0xc0400000"))
