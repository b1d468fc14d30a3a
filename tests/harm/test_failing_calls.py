# SPDX-License-Identifier: MIT
"""Fails our allocations, opens, ioctls, sockets, mmaps and thread starts in turn.

CI fails the first call from each place in the code. GLPERFMON_THOROUGH=1 fails every call.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from harm.programs import tour
from support import build, client
from support.recording import Recording

FOLDER = build.BUILD / "tests/harm"
RADEONSI = build.on_fake_amdgpu(RADEON_DISABLE_PERFCOUNTERS=1)
ANNOUNCE = "sh", "-c", 'echo start; "$@" && echo end', "-"
SANDBOX = "bwrap", "--unshare-all", "--dev-bind", "/", "/", "--proc", "/proc"


def faults_to_try(log, functions=None):
    calls = log.read_text().splitlines()
    if build.THOROUGH:
        return [f"{number}{onward}" for number in range(len(calls)) for onward in ("", "+")]
    firsts = sorted({calls.index(call) for call in calls
                     if not functions or any(name in call for name in functions)})
    return [*map(str, firsts), *(f"{number}+" for number in firsts[::8])]


def try_each(attempt, log, functions=None):
    attempt({"FAULT_LOG": log})
    faults = faults_to_try(log, functions)
    assert len(faults) > (2 if functions else 10)
    print(f"{len(faults)} faults")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda fault: attempt({"FAULT_AT": fault}), faults))


@pytest.mark.parametrize("platform, options", [("glx", {}), ("egl", RADEONSI)])
def test_inside_the_program(tmp_path, platform, options):
    command = build.copy_product(
        tmp_path, {"libglperfmon-layer.so": FOLDER / "libfailing-layer.so"})
    _, plain_pixel = client.call(tour, platform, **options)

    def attempt(fault):
        db = tmp_path / f"{fault.get('FAULT_AT')}.db"
        draws, pixel = client.call(tour, platform, under=(command, "record", "-o", db, "--"),
                                   env={**options.get("env", {}), **fault},
                                   preload=options.get("preload", ()))
        assert (draws, pixel) in ((4, plain_pixel), (None, plain_pixel)), fault
        assert Recording(db).export("csv").startswith("pid,"), fault

    try_each(attempt, tmp_path / "calls")


def test_inside_the_command(tmp_path):
    command = build.copy_product(tmp_path, {"glperfmon": FOLDER / "failing-glperfmon"})

    def attempt(fault):
        db = tmp_path / f"{fault.get('FAULT_AT')}.db"
        result = build.run(command, "record", "-o", db, *ANNOUNCE,
                           *client.command(tour, "egl"), env=client.environment(fault), status=None)

        assert result.returncode in (0, 2), fault
        assert result.stdout in ("", "start\nend\n"), fault
        assert not db.exists() or Recording(db).export("csv").startswith("pid,"), fault

    try_each(attempt, tmp_path / "calls")


@pytest.mark.parametrize("name", ["glperfmon", "libglperfmon-layer.so"])
def test_on_the_way_into_a_sandbox(tmp_path, name):
    if build.run(*SANDBOX, "true", status=None).returncode:
        pytest.skip("missing extra: permission to make a user namespace")
    failing = FOLDER / ("failing-glperfmon" if name == "glperfmon" else "libfailing-layer.so")
    command = build.copy_product(tmp_path, {name: failing})

    def attempt(fault):
        db = tmp_path / f"{fault.get('FAULT_AT')}.db"
        result = build.run(command, "record", "-o", db, *ANNOUNCE, *SANDBOX,
                           build.BUILD / "tests/reach/game", 3, env=fault, status=None)

        assert result.returncode in (0, 2) and result.stdout in ("", "start\nend\n"), fault
        assert "FAULT_AT" in fault or len(Recording(db).frames("frame")) == 3

    try_each(attempt, tmp_path / "calls", ("socket", "msg"))
