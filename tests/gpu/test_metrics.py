# SPDX-License-Identifier: MIT
"""The group amdgpu-metrics through the extension, on real radeonsi over the fake kernel."""

import json

import pytest

from kit.plugins import loading, tool
from support import amd_events, build, fake_amdgpu, perfmon, scene
from support.amd_events import CHIPS, event
from support.client import call, in_client
from support.contexts import current_context
from support.gl import gl
from support.perfmon import Monitor

NAVI21 = build.on_fake_amdgpu("navi21", amd_events.script("navi21"))


def start():
    """Returns the counters, and the names of the metrics among them."""
    current_context("core")
    scene.prepare()
    catalog = perfmon.counters()
    return catalog, [name for name in catalog if catalog[name].group_name == "amdgpu-metrics"]


def measure_draw(catalog, *names):
    with Monitor(*names, catalog=catalog) as monitor:
        scene.draw()
    assert gl.GetError() == gl.NO_ERROR
    return monitor.result()


def measure_each():
    catalog, names = start()
    return gl.string(gl.VERSION), {name: measure_draw(catalog, name).get(name) for name in names}


@pytest.mark.parametrize("chip, variables", [
    *((chip, {}) for chip in CHIPS),
    ("navi10", {"RADEON_PC_SEPARATE_SE": 1, "RADEON_PC_SEPARATE_INSTANCE": 1}),
])
def test_each_generation_lists_its_metrics_and_gives_their_values(chip, variables):
    version, values = call(
        measure_each, **build.on_fake_amdgpu(chip, amd_events.script(chip), **variables))

    assert values == pytest.approx(amd_events.metrics(chip, amd_events.mesa_major(version)))


def count_reads(chip, names):
    catalog, _ = start()
    gl.Finish()
    fake_amdgpu.script("reset_counts")
    measure_draw(catalog, *names)
    reads = {name: fake_amdgpu.count(f"event.{event(chip, name)}")
             for name in amd_events.EVENTS if event(chip, name)}
    return (gl.string(gl.VERSION), {name: count for name, count in reads.items() if count},
            fake_amdgpu.count("event"), fake_amdgpu.count("stages.0x7f"))


@pytest.mark.parametrize("chip", ["vega10", "navi10", "navi21"])
def test_the_command_stream_selects_their_events_on_every_instance_and_no_others(chip):
    version, reads, all_reads, all_stages = call(
        count_reads, chip, ["valu-per-wave", "valu-busy", "l2-hit-rate", "face-cull-rate"],
        **build.on_fake_amdgpu(chip, amd_events.script(chip)))

    generation, engines, _, slices = CHIPS[chip]
    if generation != "gfx9" and amd_events.mesa_major(version) < 24:
        slices = 1
    assert reads == {
        "busy cycles": 1,
        **dict.fromkeys(["waves", "VALU", "VALU cycles"], engines),
        **dict.fromkeys(["primitives", "facing back", "facing front"], engines),
        "L2 hits" if generation == "gfx9" else "L2 requests": slices,
        "L2 misses": slices,
    }
    assert all_reads == sum(reads.values()) and all_stages == 1


@in_client(**build.on_fake_amdgpu("vega10", "event.tcc.20 = 0*15, 480; event.tcc.22 = 10"))
def test_a_rate_is_of_the_sums_over_instances_and_can_be_mixed_with_its_inputs():
    catalog, _ = start()
    hits = [name for name, counter in catalog.items()
            if counter.group_name[:3] == "TCC" and counter.id == 20]

    result = measure_draw(catalog, "l2-hit-rate", "draw-calls", *hits)

    assert result.pop("l2-hit-rate") == 75 and result.pop("draw-calls") == 1
    assert sorted(result.values()) == [0] * 15 + [480]


@in_client(**NAVI21)
def test_a_rate_with_no_accesses_has_no_value_not_even_its_last():
    catalog, _ = start()
    messages = gl.collect_debug_messages()
    monitor = Monitor("waves", "l2-hit-rate", "hiz-quad-cull-rate", catalog=catalog)
    with monitor:
        scene.draw()
    assert monitor.result() == {"waves": 32, "l2-hit-rate": 73, "hiz-quad-cull-rate": 26}

    assert monitor.begin().end().result() == {"waves": 0}
    assert monitor.size() == 16
    assert not [text for _, _, text in messages if "rate" in text]


@in_client(**NAVI21)
def test_metrics_whose_inputs_do_not_fit_together_cannot_begin():
    catalog, _ = start()
    Monitor("face-cull-rate", "view-cull-rate", "clip-rate", catalog=catalog).begin()
    assert gl.GetError() == gl.INVALID_OPERATION


def listed(pattern, options):
    output = build.glperfmon("list", "--json", pattern, **options).stdout
    return {entry["name"]: entry for entry in json.loads(output)}


@pytest.mark.parametrize("options, reason", [
    ({}, "it has a formula only for gfx9, gfx10.1, gfx10.3"),
    (build.on_fake_amdgpu("polaris10"), "it has a formula only for gfx9, gfx10.1, gfx10.3"),
    (build.on_fake_amdgpu("navi31"), "it has a formula only for gfx9, gfx10.1, gfx10.3"),
    (fake_amdgpu.without_driver_groups(), "it needs SQ#4"),
], ids=["software", "gfx8", "gfx11", "no counters"])
def test_elsewhere_none_is_listed(options, reason):
    metrics = listed("amdgpu-metrics", options)

    assert metrics["waves"]["reason"] == reason
    assert not any(entry["available"] for entry in metrics.values())


MORE_METRICS = """
<backend name="more">
  <gpu name="gfx8" chips="Polaris10, polaris11"/>
  <gpu name="navi2" chips="navi2"/>
  <group name="more" zero-divisor="no-value">
    <counter name="l2-hit-rate" type="percentage" result="average">
      The built-in name, for another chip.
      <variant gpu="gfx8" formula="100 * tcc#18 / (TCC#018 + TCC#19)"/>
    </counter>
    <counter name="idle-waves" type="float" result="average" formula="waves * (100 - valu-busy)">
      Built on metrics. Its variant is for a part of navi21's name, which is not its name.
      <variant gpu="navi2" formula="SQ#4"/>
    </counter>
    <counter name="waves-per-unit" type="float" result="average" formula="SQ#4 / 'GPIN_001'">
      For any GPU with these counters.
    </counter>
  </group>
</backend>"""


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("more")
    (folder / "more.xml").write_text(MORE_METRICS)
    tool(build.BUILD / "gen/glperfmon-gen", "formulas", "more.xml", "-o", ".", cwd=folder)
    tool("cc", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", f"-I{build.SOURCE}/include",
         "more_backend.c", "-o", "more.so", cwd=folder)
    return folder / "more.so"


def measure_with_and_without_a_draw(*names):
    catalog, _ = start()
    return measure_draw(catalog, *names), Monitor(*names, catalog=catalog).begin().end().result()


def test_a_plugin_of_xml_alone_builds_on_the_metrics_and_the_drivers_counters(plugin):
    options = build.on_fake_amdgpu("navi21", amd_events.script("navi21"), **loading(plugin))

    assert call(measure_with_and_without_a_draw, "idle-waves", "waves-per-unit", **options) == (
        {"idle-waves": 32 * 85, "waves-per-unit": pytest.approx(32 / 80)}, {"waves-per-unit": 0})


@pytest.mark.parametrize("chip, group", [("polaris10", "more"), ("navi21", "amdgpu-metrics")])
def test_a_plugin_adds_a_chip_under_the_built_in_names(plugin, chip, group):
    options = build.on_fake_amdgpu(chip, **loading(plugin))
    entries = json.loads(build.glperfmon("list", "--json", "l2-hit-rate", **options).stdout)

    assert [entry["group"] for entry in entries if entry["available"]] == [group]
    assert build.glperfmon("check", plugin, **build.on_fake_amdgpu(chip)).stdout.endswith(
        "\n0 faults\n")
