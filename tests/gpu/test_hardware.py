# SPDX-License-Identifier: MIT
"""`glperfmon check --hardware` passes a real GPU, and catches a fake kernel that lies."""

import getpass
import glob
import os
import re
import socket

import pytest

from support import amd_events, build, drivers
from support.build import glperfmon
from support.client import call
from support.fake_amdgpu import egl_device_of, node_of

pytestmark = pytest.mark.timed


def verdicts(report):
    """{counter: its verdicts}, where each is "ok", "FAIL", "read" or "skip"."""
    found = {}
    for verdict, counter in re.findall(r"^(ok|FAIL|read|skip) +(\S+)", report, re.M):
        found.setdefault(counter, set()).add(verdict)
    return found


def test_real_gpus():
    if not glob.glob("/dev/dri/renderD*"):
        pytest.skip("missing hardware: there is no render node")
    glperfmon("check", "--hardware", env=dict.fromkeys(drivers.variables(build.BUILD)))


# The fake draws nothing, so only what can be scripted can be right on it.
HONEST = """
    sensor.gpu_load = 95; register.grbm_status = 0xc0400000; idle_after = 100
    event_per_draw.sq.4 = 8; event_per_draw.sq.64 = 1200
    event.gl2c.3 = 1000; event_per_mib.gl2c.43 = 14
    event.pa_su.8 = 2000; event.pa_su.55 = 400
"""
LYING = """
    sensor.gpu_load = 95; register.grbm_status = 0xc0400000
    event_per_draw.sq.4 = 8; event_per_draw.sq.60 = 1200
    event.gl2c.3 = 1000; event.gl2c.43 = 100
    event.pa_su.8 = 2000; event.pa_su.55 = 1600
    sensor.gpu_temp = 45; sensor.gfx_sclk = 50; vram_usage = 1000000; gtt_usage = 1000000
    resident.vram = 4096; resident.gtt = 4096; num_evictions = default, ENODEV, ...
"""
SCRIPTED = ["gpu-load", "gpu-gui-busy", "valu-per-wave", "l2-hit-rate", "face-cull-rate",
            "gpu-temperature", "shader-clock", "@(vram|gtt)-usage", "drm/memory-*"]


def second_gpu():
    return egl_device_of(node_of(1))


@pytest.mark.parametrize("script, verdict", [(HONEST, "ok"), (LYING, "FAIL")], ids=["true", "lies"])
def test_on_the_fake_it_tells_true_counters_from_lies(script, verdict):
    options = build.on_fake_amdgpu("polaris10,navi21", script, DISPLAY=None)
    device = call(second_gpu, **options)
    report = glperfmon("check", "--hardware", "--device", device, status=1, **options).stdout
    found = verdicts(report)

    assert "navi21" in report.splitlines()[1]
    assert {counter: found[counter] for counter in SCRIPTED} == dict.fromkeys(SCRIPTED, {verdict})
    assert found["num-evictions"] == {"read" if verdict == "ok" else "FAIL"}
    assert found["ia-vertices"] == {"FAIL"} and found["draw-calls"] == {"ok"}
    assert set(amd_events.metrics("navi21", 22)) <= set(found)

    personal = [socket.gethostname(), getpass.getuser(), str(build.BUILD),
                os.uname().release.lstrip("0123456789.")]
    assert not [text for text in personal if len(text) > 3 and text in report]


@pytest.mark.parametrize("arguments, message", [
    (["--hardware", "a.so"], "takes no plug-in"),
    (["--device", "0"], "--device needs --hardware"),
    (["--hardware", "--device", "-1"], "from 0, not '-1'"),
    (["--hardware", "--device", "63"], "EGL has no device with that number"),
])
def test_bad_usage(arguments, message):
    result = glperfmon("check", *arguments, status=2)

    assert message in result.stderr and result.stderr.count("\n") == 1
