# SPDX-License-Identifier: MIT
"""Which GPU the amdgpu backend opens, and how it looks after the descriptor."""

import os

import pytest

from support import build, fake_amdgpu as fake, scene
from support.client import call, in_client
from support.contexts import current_context
from support.fake_amdgpu import without_driver_groups as on
from support.gl import gl
from support.perfmon import Monitor, counters

TWINS = on("navi21,navi21", "gpu0.sensor.gpu_load = 10; gpu1.sensor.gpu_load = 90")
LOADS = [{"gpu-load": 10.0}, {"gpu-load": 90.0}]


def context_on(gpu):
    return current_context(device=fake.egl_device_of(fake.node_of(gpu)))


def amdgpu_counters():
    return [name for name, counter in counters().items() if counter.group_name.startswith("amdgpu")]


def monitor_and_descriptor():
    before = fake.descriptors("renderD")
    monitor = Monitor("gpu-load")
    (ours,) = fake.descriptors("renderD") - before
    return monitor, ours


@pytest.mark.parametrize("gpu", [0, 1])
@in_client(**TWINS)
def test_only_the_contexts_gpu_is_touched(gpu):
    context_on(gpu)
    fake.script("reset_counts")

    assert Monitor(*amdgpu_counters()).begin().end().result()["gpu-load"] == LOADS[gpu]["gpu-load"]
    assert fake.count(f"gpu{gpu}.open") == 1
    assert fake.count(f"gpu{1 - gpu}.open") == fake.count(f"gpu{1 - gpu}.info") == 0


@in_client(**TWINS)
def test_two_gpus_are_measured_at_once():
    active = [(context_on(gpu), Monitor("gpu-load").begin()) for gpu in (1, 0)]
    for (context, monitor), load in zip(reversed(active), LOADS):
        context.make_current()
        assert monitor.end().result() == load


@pytest.mark.parametrize("api", ["compat", "core", "es2"])
@in_client(**on())
def test_the_program_keeps_its_error_and_its_driver(api):
    current_context(api)
    gl.Enable(0)
    with Monitor("gpu-load") as monitor:
        scene.prepare()
        gl.Finish()

    assert monitor.result() == {"gpu-load": 7.0}
    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_ENUM, gl.NO_ERROR]


@pytest.mark.parametrize("platform", ["egl", "glx"])
@pytest.mark.parametrize("vendor", [None, "AMD"])
def test_a_software_context_leaves_the_gpu_alone(platform, vendor):
    call(check_software_context, platform, **on(LIBGL_ALWAYS_SOFTWARE=1, force_gl_vendor=vendor))


def check_software_context(platform):
    current_context(platform=platform)
    fake.script("reset_counts")

    assert amdgpu_counters() == []
    assert fake.count("open") == fake.count("info") == 0
    assert gl.GetError() == gl.NO_ERROR


def test_the_layer_does_not_link_libdrm():
    assert "libdrm" not in build.run("readelf", "-d", build.BUILD / "libglperfmon-layer.so").stdout


def list_after(statement):
    current_context()
    fake.script(statement, "reset_counts")
    before = fake.descriptors("renderD")
    return amdgpu_counters(), fake.count("info"), fake.descriptors("renderD") - before or None


@pytest.mark.parametrize("statement, queries", [
    ("driver = radeon", 0), ("open = EACCES", 0), ("dev_info = EIO", 1),
])
def test_a_gpu_that_we_cannot_use_lists_nothing(statement, queries):
    assert call(list_after, statement, **on()) == ([], queries, None)


@in_client(**on())
def test_contexts_share_one_private_descriptor_until_the_last_goes():
    first = current_context()
    _, ours = monitor_and_descriptor()
    assert not os.get_inheritable(ours)

    second = current_context()
    fake.script("reset_counts")
    monitor = Monitor("gpu-load")
    assert fake.count("open") == fake.count("sensor") == 0

    first.destroy()
    assert monitor.begin().end().result() == {"gpu-load": 7.0}
    assert fake.count(f"fd{ours}.sensor") == fake.count("sensor") > 0

    monitor.begin()
    second.release()
    second.destroy()
    fake.eventually(lambda: ours not in fake.descriptors("renderD"))


@pytest.mark.parametrize("path", [os.devnull, "/dev/dri/renderD128", "/dev/dri/renderD129"])
@pytest.mark.parametrize("measures_again", [False, True])
@in_client(**TWINS)
def test_the_program_may_reuse_our_descriptors_number(path, measures_again):
    context = context_on(0)
    monitor, ours = monitor_and_descriptor()
    os.dup2(os.open(path, os.O_RDWR), ours)

    if measures_again:
        assert monitor.begin().end().result() == LOADS[0]
    context.release()
    context.destroy()
    assert ours in fake.descriptors(path)
