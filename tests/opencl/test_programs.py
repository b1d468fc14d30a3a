# SPDX-License-Identifier: MIT
"""Other people's programs, loaders and layers, and a long run."""

import functools
import os
import re
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harm.test_failing_calls import FOLDER as FAILING, faults_to_try
from opencl import running
from opencl.cl import Device, cl
from opencl.test_invisibility import observe
from support import build, client
from support.recording import Recording, recorder

LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))


def test_piglit_gives_the_same_results(tmp_path):
    def outcome(under, test):
        result = build.run(*under, test, env=running.POCL, status=None)
        # The command gives a signal as a shell does.
        status = 128 - result.returncode if result.returncode < 0 else result.returncode
        return test.name, status, re.findall(r"^PIGLIT: .*", result.stdout, re.M)

    tests = sorted(LIBRARIES.glob("piglit/bin/cl-api-*"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        plain = list(pool.map(functools.partial(outcome, ()), tests))
        ours = list(pool.map(lambda test: outcome(recorder(tmp_path / test.name), test), tests))

    assert ours == plain
    assert sum(status == 0 for _, status, _ in plain) > 30
    assert running.commands(Recording(tmp_path / "cl-api-enqueue-copy-buffer"))


def test_clpeak(db):
    result = build.run(*recorder(db), "clpeak", "--kernel-latency", env=running.POCL)

    assert re.search(r"Kernel launch latency : [\d.]+ us", result.stdout)
    assert Recording(db).rows("SELECT name, count FROM span_ranking WHERE category = 'kernel'") == [
        ("global_bandwidth_v1_local_offset", 20002)]


def test_the_example_has_frames_tasks_and_kernels_on_one_timeline(db, compile_client):
    example = compile_client(str(build.SOURCE / "docs/examples/timeline.c"), "-lOpenCL", "-lEGL",
                             "-lOpenGL", on_static_part=True)
    build.run(*recorder(db), example, env=running.POCL)
    recording = Recording(db)

    assert recording.column("""
        SELECT frame FROM frames f, named_spans task, named_spans kernel
        WHERE task.name = 'simulate' AND kernel.name = 'ripple'
          AND task.time >= f.time AND task.time + task.duration <= f.time + f.duration
          AND kernel.time >= task.time
          AND kernel.time + kernel.duration <= task.time + task.duration
        ORDER BY frame""") == list(range(30))
    assert recording.frames("cl-transfer-bytes") == [256 * 256 * 4] * 30
    assert recording.frames("itt-tasks")[1:] == [2] * 29


def one_kernel():
    """Returns the layers that a child would inherit."""
    device = Device()
    queue = device.queue()
    device.run(queue)
    cl.Finish(queue)
    return subprocess.run(["printenv", "OPENCL_LAYERS"], capture_output=True, text=True).stdout


@pytest.mark.parametrize("layers, name", [
    (f"{running.QUIRKS}", "renamed"),
    (f"{running.OUR_LAYER}:{running.QUIRKS}", "nothing"),
], ids=["below", "above"])
def test_the_users_layer_is_kept(db, layers, name):
    env = running.with_quirks(NAME="renamed") | {"OPENCL_LAYERS": layers}
    inherited, recording = running.record(db, one_kernel, env=env)

    assert [span.name for span in running.commands(recording)] == [name]
    assert inherited.startswith(layers.split(":")[0])


def test_a_long_name_is_cut(db):
    _, recording = running.record(db, one_kernel, env=running.with_quirks(NAME="k" * 300))

    assert [span.name for span in running.commands(recording)] == ["k" * 255]


def test_whichever_allocation_fails(tmp_path):
    command = build.copy_product(
        tmp_path, {"libglperfmon-layer.so": FAILING / "libfailing-layer.so"})

    def attempt(fault):
        db = tmp_path / f"{fault.get('FAULT_AT')}.db"
        seen = running.call(observe, 0, 4, under=(command, "record", "-o", db, "--"),
                            env=running.POCL | fault)
        assert seen == plain, fault

    plain = running.call(observe, 0, 4, under=())
    attempt({"FAULT_LOG": tmp_path / "calls"})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(attempt, [{"FAULT_AT": at} for at in faults_to_try(tmp_path / "calls")]))


def test_a_loader_without_layers_is_named(db, tmp_path):
    loader = tmp_path / "libOpenCL.so.1"
    original = (LIBRARIES / loader.name).read_bytes()
    loader.write_bytes(original.replace(b"OPENCL_LAYERS", b"OPENCL_NOTHIN"))

    def messages(**env):
        return build.run(*recorder(db), *client.command(one_kernel),
                         env=client.environment(running.POCL | env)).stderr

    assert messages(LD_LIBRARY_PATH=tmp_path).count(f"{loader} did not start our layer") == 1
    assert re.fullmatch(r"glperfmon: recorded 0 frames and 2 spans in \S+\n", messages())


@pytest.mark.parametrize("env, count", [
    (running.POCL, 1_000_000), (running.with_quirks(SILENT=1), 100_000),
], ids=["callbacks", "none"])
def test_memory_is_flat_without_a_finish(db, env, count):
    # Without a quarantine, the sanitizer reuses freed memory too.
    env = build.environment(env)
    env["ASAN_OPTIONS"] += ":quarantine_size_mb=0"

    with subprocess.Popen([*recorder(db), running.KERNEL_LOOP, "poll"], env=env, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        pid = process.stdout.readline().split()[1]
        sizes = []
        for _ in range(10):
            print(count // 10, file=process.stdin, flush=True)
            assert process.stdout.readline()
            sizes.append(running.private_memory(pid))

    assert sizes[-1] - sizes[0] < 3 << 20
    assert Recording(db).column("SELECT count FROM span_ranking WHERE name = 'tick'") in (
        [count], [count - 1])
