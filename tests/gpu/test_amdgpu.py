# SPDX-License-Identifier: MIT
"""What the amdgpu backend lists, and the values that it gives."""

import json
import random

import pytest

from support import build, fake_amdgpu as fake
from support.client import call, in_client
from support.contexts import current_context
from support.fake_amdgpu import without_driver_groups as on
from support.gl import gl
from support.perfmon import Monitor, counters, measure

# The kernel's asic_reg headers, by generation: {register: {block: bit}}.
STATUS = {"ta": 14, "sx": 20, "shaders": 22, "bci": 23, "sc": 24, "pa": 25, "db": 26,
          "cp-coherency": 28, "cp": 29, "cb": 30, "gui": 31}
STATUS2 = {"cpf": 28, "cpc": 29, "cpg": 30}
CP_STAT = {"pfp": 15, "meq": 16, "me": 17, "surf-sync": 21, "cp-dma": 22, "scratch-ram": 24}
GCN = {"gds": 15, "vgt": 17, "ia": 19, "wd": 21}
RDNA2 = {"utcl2": 15, "ea": 16, "sdma": 21, "rlc": 26, "tcp": 27}


def layout(status, status2, **others):
    return {"grbm_status": STATUS | status, "grbm_status2": STATUS2 | status2, "cp_stat": CP_STAT,
            **others}


GFX6 = layout(GCN, {"rlc": 8, "tc": 9}, srbm_status={"uvd": 19})
GFX7 = layout(GCN, {"rlc": 24, "tc": 25}, srbm_status={"uvd": 19},
              srbm_status2={"sdma": 5, "vce": 7})
GFX9 = layout(GCN, {"utcl2": 15, "ea": 16, "rmi": 17, "rlc": 24, "tc": 25})
GFX10_1 = layout({"gds": 15, "ge": 21}, RDNA2 | {"rmi": 17, "rlc": 24, "tcp": 25})
GFX10_3 = layout({"gds": 15, "ge": 21}, RDNA2 | {"rmi": 17})
GFX12 = layout({"ge": 21}, RDNA2)

SENSORS = {"shader-clock": 500_000_000, "memory-clock": 400_000_000, "gpu-temperature": 45.0,
           "gpu-load": 7.0, "gpu-power": 30.0, "gpu-voltage": 0.8, "northbridge-voltage": 0.95}
DISCRETE = set(SENSORS) - {"northbridge-voltage"}
CHIPS = {
    "tahiti": (GFX6, {"shader-clock", "memory-clock", "gpu-temperature", "gpu-power"}),
    "kaveri": (GFX7, {"shader-clock", "gpu-temperature", "gpu-power"}),
    "hawaii": (GFX7, DISCRETE),
    "polaris10": (GFX7, DISCRETE),
    "vega10": (GFX9, DISCRETE),
    "renoir": (GFX9, set(SENSORS)),
    "navi10": (GFX10_1, DISCRETE),
    "navi21": (GFX10_3, DISCRETE),
    "navi31": (GFX10_3, DISCRETE),
    "navi31:gc1154": (GFX10_3, set(SENSORS)),
    "navi31:navi48": (GFX12, DISCRETE),
}


def listed(group):
    return {name for name, counter in counters().items() if counter.group_name == group}


def read(*names):
    return measure(lambda: None, *names)


def check_chip(chip):
    registers, sensors = CHIPS[chip]
    current_context()
    fake.script("reset_counts")

    assert listed("amdgpu-sensors") == sensors
    assert fake.count("sensor.gpu_avg_power") == fake.count("register") == 0
    has_power = chip not in ("tahiti", "kaveri")
    expected = {name: SENSORS[name] for name in sensors if has_power or name != "gpu-power"}
    assert read(*sensors) == pytest.approx(expected, rel=1e-7)

    places = {f"gpu-{block}-busy": (register, bit)
              for register, blocks in registers.items() for block, bit in blocks.items()}
    assert listed("amdgpu-busy") == set(places)
    monitor = Monitor(*places)
    for place in places.values():
        fake.script(*(f"register.{name} = {(name == place[0]) << place[1]}" for name in registers))
        result = monitor.begin().end().result()
        assert result == {name: 100.0 * (at == place) for name, at in places.items()}


@pytest.mark.parametrize("chip", CHIPS)
def test_each_generation_has_its_sensors_and_busy_bits(chip):
    call(check_chip, chip, **on(chip))


@in_client(**on())
def test_memory_levels_are_read_at_end_and_totals_rise():
    current_context()
    fake.script("vram_usage = 1", "num_bytes_moved = 0x500000000", "num_evictions = 7",
                "num_vram_cpu_page_faults = 100", "vram_lost_counter = 2")

    def work():
        fake.script("vram_usage = 0x300000001", "vis_vram_usage = 22", "gtt_usage = 333",
                    "num_bytes_moved = 0x700000005", "num_evictions = 10",
                    "num_vram_cpu_page_faults = 140", "vram_lost_counter = 3")

    assert measure(work, *listed("amdgpu-memory"), "gpu-load") == {
        "vram-usage": 0x300000001, "vram-vis-usage": 22, "gtt-usage": 333, "gpu-load": 7.0,
        "num-bytes-moved": 0x200000005, "num-evictions": 3, "vram-cpu-page-faults": 40,
        "vram-lost": 1}


@pytest.mark.parametrize("steps", ["EIO, 5", "5, EIO", "9, 5", "5, 0xffffffffffffffff"])
@in_client(**on())
def test_a_total_with_a_bad_reading_has_no_value(steps):
    current_context()
    monitor = Monitor("num-evictions")
    fake.script(f"num_evictions = {steps}")
    assert monitor.begin().end().result() == {}


@in_client(**on())
def test_a_value_is_the_mean_of_the_good_readings():
    current_context()
    monitor = Monitor("gpu-load", "gpu-gui-busy", "gpu-cb-busy")
    fake.script("sensor.gpu_load = 10, 101, EINVAL, 0xffffffff, 20, 60, EIO, ...",
                "register.grbm_status = 0xc0000000, 0xffffffff, EFAULT, 0x80000000*2, 0, EIO, ...",
                "reset_counts")
    with monitor:
        fake.eventually(lambda: min(map(fake.count, ["sensor", "register"])) >= 7)
    assert monitor.result() == {"gpu-load": 30.0, "gpu-gui-busy": 75.0, "gpu-cb-busy": 25.0}


@pytest.mark.parametrize("seed", range(3))
@in_client(**on())
def test_random_readings_give_their_mean(seed):
    current_context()
    monitor = Monitor("gpu-ta-busy", "gpu-db-busy")
    rng = random.Random(seed)
    fake.script("register.grbm_status = EIO")
    for _ in range(5):
        steps = [rng.choice([rng.getrandbits(31), rng.getrandbits(31), "EIO"]) for _ in range(40)]
        good = [step for step in steps if step != "EIO"]
        with monitor:
            fake.await_reads("register", 1)  # no read for the last monitor may take a step
            fake.script(f"register.grbm_status = {', '.join(map(str, steps))}, EIO, ...")
            fake.await_reads("register", len(steps))
        assert monitor.result() == pytest.approx({
            name: 100 * sum(step >> bit & 1 for step in good) / len(good)
            for name, bit in [("gpu-ta-busy", 14), ("gpu-db-busy", 26)]})


@pytest.mark.parametrize("fault", ["101", "0xffffffff", "EINVAL", "EINTR", "EAGAIN"])
@in_client(**on())
def test_a_faulty_load_is_never_made_up_and_recovers(fault):
    current_context()
    monitor = Monitor("gpu-load")
    messages = gl.collect_debug_messages()

    for step, expected, num_messages in [(fault, None, 1), (40, 40, 1), (fault, 40, 2), (0, 0, 2)]:
        fake.script(f"sensor.gpu_load = {step}")
        assert monitor.begin().end().result().get("gpu-load") == expected
        assert sum("gpu-load" in text for _, _, text in messages) == num_messages


@in_client(**on())
def test_results_come_when_every_read_fails():
    current_context()
    monitor = Monitor(*listed("amdgpu-memory"), *listed("amdgpu-sensors"), *listed("amdgpu-busy"))
    fake.script("info = ENODEV")
    assert monitor.begin().end().result() == {}


def reasons(**options):
    entries = json.loads(build.glperfmon("list", "--json", "amdgpu-*", **options).stdout)
    return {entry["name"]: entry["reason"] for entry in entries
            if entry["backend"] == "amdgpu"}


@pytest.mark.parametrize("chip, script, name, reason", [
    ("navi21", "sensor.gpu_load = 255", "gpu-load", "impossible"),
    ("navi21", "sensor.gpu_temp = 0xffffffff", "gpu-temperature", "impossible"),
    ("navi21", "sensor.gfx_sclk = 65535", "shader-clock", "impossible"),
    ("navi21", "sensor.vddgfx = EINVAL", "gpu-voltage", "no such sensor"),
    ("navi21", "sensor = ENOENT", "gpu-power", "power management is off"),
    ("navi21", "", "gpu-vgt-busy", "generation"),
    ("navi21", "vram_lost_counter = EINVAL", "vram-lost", "kernel"),
    ("hawaii", "drm_minor = 35", "gpu-me-busy", "3.36"),
])
def test_list_says_why_a_counter_is_unavailable(chip, script, name, reason):
    found = reasons(**on(chip, script))
    assert reason in found[name]
    assert found["vram-usage"] is found["gpu-gui-busy"] is None


def list_voltages():
    current_context()
    return sorted(name for name in listed("amdgpu-sensors") if "voltage" in name)


@pytest.mark.parametrize("chip, expected", [("navi31:gc1154", []), ("navi31", ["gpu-voltage"])])
def test_a_voltage_of_0_is_no_reading_on_a_new_apu(chip, expected):
    assert call(list_voltages, **on(chip, "sensor.vddgfx = 0; sensor.vddnb = 0")) == expected


def test_list_says_that_llvmpipe_is_no_amd_gpu():
    assert set(reasons().values()) == {"the context is not on an AMD GPU"}
