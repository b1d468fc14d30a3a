# SPDX-License-Identifier: MIT
"""The thread that reads amdgpu's registers and sensors, on the fake kernel."""

from support import build

from ..loop import Loop, medians
from ..table import COUNT, AtMost, row

SLOW_POWER = "sensor.gpu_avg_power = 120@500; sensor.gpu_input_power = 120@500"


def ioctls_a_second(workload):
    with Loop("sleep-monitored", "amdgpu-busy", **build.on_fake_amdgpu()) as loop:
        loop.run(100)
        # A read that was under way at End may still finish.
        loop.run(20, "sleep")
        cost = loop.run(1000, workload)
    return cost.ioctls * 1e9 / cost.ns


def begin_and_end_while_power_sleeps():
    with Loop("begin-end", "gpu-power", **build.on_fake_amdgpu(script=SLOW_POWER)) as loop:
        loop.run(20, "sleep-monitored")
        return medians(loop.timer(), turns=101)[0]


def rows():
    yield row("ioctls a second while amdgpu-busy is measured",
              lambda: ioctls_a_second("sleep-monitored"), AtMost(2000), COUNT)
    yield row("  once no monitor is active", lambda: ioctls_a_second("sleep"), AtMost(0), COUNT)
    yield row("Begin and End while a gpu-power read sleeps", begin_and_end_while_power_sleeps,
              AtMost(5000))
