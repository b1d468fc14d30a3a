# SPDX-License-Identifier: MIT
"""The drm backend: fdinfo from each driver, and the clients of a process."""

import json
import os
import random
import re
import time

import pytest

from support import build, fake_amdgpu as fake, scene
from support.client import in_client
from support.contexts import current_context
from support.fake_amdgpu import without_driver_groups as on
from support.gl import gl
from support.perfmon import Monitor, counters

KIB, MIB = 1 << 10, 1 << 20
ON_FAKE = on()

# Only the descriptors that a test opens are DRM clients here.
ON_LLVMPIPE = on("navi21,navi21", LIBGL_ALWAYS_SOFTWARE=1)

# Each driver's lines as Linux 6.12 prints them, and what they count as <N> goes from 0 to N.
DRIVERS = {
    "amdgpu": (
        "pasid:\t32770\ndrm-memory-vram:\t<8> KiB\ndrm-memory-gtt: \t<4> KiB\n"
        "drm-memory-cpu: \t0 KiB\namd-evicted-vram:\t<1> KiB\ndrm-shared-vram:\t<2> KiB\n"
        "drm-engine-gfx:\t<5000000000> ns\ndrm-engine-enc_1:\t<6> ns\n",
        {"memory-vram": 8 * KIB, "memory-gtt": 4 * KIB, "memory-cpu": 0, "engine-enc-1-time": 6,
         "engine-gfx-time": 5_000_000_000, "engine-compute-time": 0, "engine-dma-time": 0}),
    "i915": (
        "drm-total-system0:\t<9> MiB\ndrm-shared-system0:\t0\ndrm-active-system0:\t0\n"
        "drm-resident-system0:\t<7> MiB\ndrm-purgeable-system0:\t<4> KiB\n"
        "drm-total-stolen-system0:\t0\ndrm-resident-stolen-system0:\t0\n"
        "drm-engine-render:\t<11> ns\ndrm-engine-copy:\t<12> ns\ndrm-engine-video:\t<13> ns\n"
        "drm-engine-capacity-video:\t2\ndrm-engine-video-enhance:\t<14> ns\n",
        {"memory-system0": 7 * MIB, "memory-stolen-system0": 0, "engine-render-time": 11,
         "engine-copy-time": 12, "engine-video-time": 13, "engine-video-enhance-time": 14}),
    "xe": (
        "drm-total-gtt:\t<192> KiB\ndrm-resident-gtt:\t<128> KiB\n"
        "drm-total-vram0:\t<24> MiB\ndrm-resident-vram0:\t<23> MiB\n"
        "drm-cycles-rcs:\t<21>\ndrm-total-cycles-rcs:\t<900>\n"
        "drm-cycles-ccs:\t<22>\ndrm-total-cycles-ccs:\t<900>\ndrm-engine-capacity-ccs:\t4\n",
        {"memory-gtt": 128 * KIB, "memory-vram0": 23 * MIB, "engine-rcs-cycles": 21,
         "engine-ccs-cycles": 22}),
    "msm": (
        "drm-engine-gpu:\t<31> ns\ndrm-cycles-gpu:\t<32>\ndrm-maxfreq-gpu:\t800000000 Hz\n"
        "drm-total-memory:\t<5> MiB\ndrm-resident-memory:\t<4100>\n",
        {"engine-gpu-time": 31, "engine-gpu-cycles": 32, "memory-memory": 4100}),
    "panfrost": (
        "drm-engine-fragment:\t<41> ns\ndrm-cycles-fragment:\t<42>\n"
        "drm-maxfreq-fragment:\t799999987 Hz\ndrm-curfreq-fragment:\t799999987 Hz\n"
        "drm-engine-vertex-tiler:\t<43> ns\ndrm-cycles-vertex-tiler:\t<44>\n"
        "drm-total-memory:\t<290> MiB\ndrm-resident-memory:\t<36> MiB\n",
        {"engine-fragment-time": 41, "engine-fragment-cycles": 42, "engine-vertex-tiler-time": 43,
         "engine-vertex-tiler-cycles": 44, "memory-memory": 36 * MIB}),
    "v3d": (
        "drm-engine-bin: \t<51> ns\nv3d-jobs-bin: \t<3> jobs\ndrm-engine-render: \t<52> ns\n"
        "drm-engine-cache_clean: \t<53> ns\ndrm-total-memory:\t<16> KiB\n",
        {"engine-bin-time": 51, "engine-render-time": 52, "engine-cache-clean-time": 53,
         "memory-memory": 16 * KIB}),
}


def report(fd, lines, driver="test", identity="drm-client-id:\t{client}\ndrm-pdev:\t{pdev}\n"):
    fake.set_fdinfo(f"drm-driver:\t{driver}\n{identity}{lines}", fd)
    return fd


def use(fd, ns, size=0, **options):
    return report(fd, f"drm-engine-gpu:\t{ns} ns\ndrm-resident-ram:\t{size}\n", **options)


def usage(ns, size=0):
    return {"engine-gpu-time": ns, "memory-ram": size}


def drm_counters():
    return [name for name, counter in counters().items() if counter.group_name == "drm"]


def drm_monitor():
    current_context()
    return Monitor(*drm_counters())


def over(monitor, work):
    with monitor:
        work()
    return monitor.result()


@pytest.mark.parametrize("driver", DRIVERS)
@in_client(**ON_LLVMPIPE)
def test_each_drivers_keys_and_units(driver):
    lines, expected = DRIVERS[driver]
    fd = report(fake.open_node(), re.sub(r"<\d+>", "0", lines), driver)
    assert over(drm_monitor(), lambda: report(fd, re.sub("[<>]", "", lines), driver)) == expected


@in_client(**ON_FAKE)
def test_radeonsis_work_is_counted_once_from_its_first_submission():
    monitor = drm_monitor()
    scene.prepare()
    gl.Finish()
    fake.script("submit = 2500", "resident.vram = 0x300000", "reset_counts")

    result = over(monitor, lambda: [(scene.draw(), gl.Finish()) for _ in range(3)])
    assert result["engine-gfx-time"] == 2500 * fake.count("submit") > 0
    assert result["memory-vram"] == 3 * MIB


@in_client(**ON_FAKE)
def test_the_file_that_we_open_for_sensors_is_not_read():
    monitor = drm_monitor()
    assert "vram-usage" in counters() and over(monitor, lambda: time.sleep(0.3))
    assert len(fake.descriptors("fdinfo")) == 1


@in_client(**ON_LLVMPIPE)
def test_duplicates_count_once_and_other_clients_add_up():
    fds = [fake.open_node(0), fake.open_node(0), fake.open_node(1)]
    identities = [f"drm-client-id:\t{number}\ndrm-pdev:\t{{pdev}}\n" for number in (1, 2, 1)]

    def work(factor):
        for fd, identity, amount in zip(fds, identities, (1, 10, 100)):
            use(fd, factor * amount, factor * amount, identity=identity)
            os.dup(fd)

    work(1)
    assert over(drm_monitor(), lambda: work(3)) == usage(222, 333)


@in_client(**ON_LLVMPIPE)
def test_a_value_that_falls_keeps_its_highest():
    fd = use(fake.open_node(), 100)
    monitor = drm_monitor()
    for total, rise in [(150, 50), (120, 0), (140, 0), (160, 10)]:
        assert over(monitor, lambda: use(fd, total, total)) == usage(rise, total)


@in_client(**ON_LLVMPIPE)
def test_a_client_is_followed_to_a_duplicate_and_keeps_its_time_when_closed():
    fd = use(fake.open_node(), 1000, 5)
    outer = drm_monitor().begin()
    inner = Monitor(*drm_counters())

    duplicate = os.dup(fd)
    os.dup2(os.open(os.devnull, os.O_RDONLY), fd)
    assert over(inner, lambda: use(duplicate, 1030, 6)) == usage(30, 6)
    os.close(duplicate)
    assert outer.end().result() == usage(30, 0)


@in_client(**ON_LLVMPIPE)
def test_a_new_client_under_an_old_number_starts_afresh():
    fd = use(fake.open_node(), 1000, 5)
    monitor = drm_monitor()
    assert over(monitor, lambda: os.dup2(use(fake.open_node(), 40, 7), fd)) == usage(40, 7)


@in_client(**ON_LLVMPIPE)
def test_later_clients_and_engines_are_appended():
    current_context()
    assert drm_counters() == []

    fd = use(fake.open_node(), 0)
    assert fake.eventually(drm_counters) == list(usage(0))
    monitor = Monitor(*usage(0)).begin()
    report(fake.open_node(), "drm-engine-gpu:\t70 ns\ndrm-engine-video:\t1 ns\n")
    use(fd, 5)
    fake.eventually(lambda: drm_counters() == [*usage(0), "engine-video-time"])
    assert monitor.end().result() == usage(75)


@in_client(**ON_LLVMPIPE)
def test_begin_and_end_notice_new_clients_without_scanning_each_time():
    use(fake.open_node(), 0, 1)
    monitor = drm_monitor()
    silent = fake.open_node()
    fake.set_fdinfo("", silent)
    use(fake.open_node(), 0, 2)

    # Only a scan reads the fdinfo of a descriptor that has no client in it.
    start = time.monotonic()
    fake.eventually(lambda: monitor.begin().end().result() == usage(0, 3))
    for _ in range(1000):
        monitor.begin().end()
    assert fake.count(f"fd{silent}.fdinfo") <= 1 + 4 * (time.monotonic() - start)


@pytest.mark.parametrize("fault", ["EIO", '""', '"drm-driver:\\ttest\\n' + "x" * 9000 + '"'],
                         ids=["error", "empty", "too long"])
@in_client(**ON_LLVMPIPE)
def test_a_failed_read_has_no_value_and_later_ones_recover(fault):
    fd = use(fake.open_node(), 1000, 5)
    monitor = drm_monitor()

    assert over(monitor, lambda: fake.script(f"fd{fd}.fdinfo = {fault}")) == {}
    assert over(monitor, lambda: use(fd, 1010, 6)) == {"memory-ram": 6}
    assert over(monitor, lambda: use(fd, 1030, 7)) == usage(20, 7)


@in_client(**ON_LLVMPIPE)
def test_the_program_may_reuse_our_descriptors_numbers():
    fd = use(fake.open_node(), 0)
    current_context()
    before = fake.descriptors()
    monitor = Monitor(*usage(0))
    (ours,) = fake.descriptors() - before
    assert not os.get_inheritable(ours)
    os.dup2(os.open(os.devnull, os.O_RDONLY), ours)

    assert over(monitor, lambda: use(fd, 9)) == usage(9)
    assert ours in fake.descriptors(os.devnull)


@in_client(**ON_LLVMPIPE)
def test_a_flood_of_names_is_cut_short():
    for client in range(2):
        report(fake.open_node(), "".join(f"drm-cycles-{client}x{n}:\t1\n" for n in range(100)))
    assert len(drm_monitor().begin().end().result()) == 64


def test_list_shows_templates_only_where_nothing_matches():
    def reasons(**options):
        entries = json.loads(build.glperfmon("list", "--json", "drm", **options).stdout)
        return {entry["name"]: entry["reason"] for entry in entries if entry["reason"]}

    assert reasons(**ON_FAKE) == {
        "engine-*-cycles": "the kernel driver does not report it in fdinfo"}
    assert reasons(**on("", LIBGL_ALWAYS_SOFTWARE=1)) == dict.fromkeys(
        ["engine-*-time", "engine-*-cycles", "memory-*"],
        "the process has no GPU open whose kernel driver reports usage")


SIZES = {"": 1, "KiB": KIB, "MiB": MIB}
KEYS = {  # in order of preference
    "engine": ("engine-{}-time", {"ns": 1}), "cycles": ("engine-{}-cycles", {"": 1}),
    "resident": ("memory-{}", SIZES), "memory": ("memory-{}", SIZES), "total": ("memory-{}", SIZES),
}


def model(text):
    """{counter: its value, or None for a bad one}"""
    found = {}
    for key, (pattern, units) in KEYS.items():
        for word, rest in re.findall(
                rf"(?ma)^drm-(?!engine-capacity-|total-cycles-){key}-([-\w./]+):(.*)$", text):
            name = pattern.format(re.sub("[_./]", "-", word.lower()))
            match = re.fullmatch(r"([0-9]+)[ \t]*(.*)", rest.strip(" \t\r"))
            value = int(match[1]) * units[match[2]] if match and match[2] in units else 2**63
            if len(name) < 64:
                found.setdefault(name, value if value < 2**63 else None)
    return found


def random_line(rng):
    key = rng.choice([*KEYS, *KEYS, "engine-capacity", "total-cycles", "shared", "maxfreq"])
    long_word = "w" * rng.randrange(50, 58)
    word = rng.choice(["a", "A", "b_1", "b-1"] * 4 + ["", "a b", "*", "é", long_word])
    number = rng.choice([rng.getrandbits(rng.choice([4, 12, 40]))] * 12
                        + [2**63 - 1, 2**63, 2**64 + 5, -1, "", "0x10", "1.5"])
    unit = rng.choice(list(KEYS.get(key, ("", SIZES))[1]) * 9 + ["ns", "GiB", "ns ns"])
    line = f"drm-{key}-{word}:{rng.choice(['', ' ', chr(9)])}{number} {unit}"
    at = rng.randrange(len(line))
    damaged = line[:at] + rng.choice(["", ":", "\n", "\r", "\x01", "%s", "\\", "ÿ"]) + line[at + 1:]
    return rng.choice([line] * 6 + [damaged, line[:at]])


@pytest.mark.parametrize("seed", range(4))
@in_client(**ON_LLVMPIPE)
def test_random_fdinfo_agrees_with_a_model(seed):
    rng = random.Random(seed)
    fd = fake.open_node()

    def change():
        text = "\n".join(random_line(rng) for _ in range(rng.randrange(25)))
        report(fd, text)
        return model(text)

    for _ in range(15):
        values = change()
        highest = {name: value for name, value in values.items() if value is not None}
        context = current_context()
        monitor = Monitor(*highest)
        assert sorted(drm_counters()) == sorted(highest)

        # The extension repeats the last good value in place of a bad one.
        expected = {}
        for _ in range(8):
            with monitor:
                before, values = values, change()
            for name, high in highest.items():
                if name.startswith("memory"):
                    if values.get(name, 0) is not None:
                        expected[name] = values.get(name, 0)
                elif values.get(name) is not None:
                    highest[name] = max(high, values[name])
                    if before.get(name) is not None:
                        expected[name] = highest[name] - high
            assert monitor.result() == expected
        context.release()
        context.destroy()
