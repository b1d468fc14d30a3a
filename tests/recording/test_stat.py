# SPDX-License-Identifier: MIT
import json
import math
import random
import re

import pytest

from recording.programs import run_ramp
from support import build, client
from support.contexts import current_context
from support.gl import gl


def stat(function, *arguments, options=(), **run_options):
    return build.glperfmon("stat", *options, "--", *client.command(function, *arguments),
                           env=client.environment(), **run_options)


def test_the_table_has_units_and_goes_to_standard_error():
    result = stat(run_ramp, 101)
    rows = {line.split()[0]: re.split(r" {2,}", line.strip())[1:]
            for line in result.stderr.splitlines() if line.strip()}

    assert result.stdout == ""
    assert rows["draw-calls"] == ["5,051", "50.50", "50", "99", "100"]
    assert rows["buffer-upload-bytes"] == ["384 B", "0 B", "0 B", "0 B", "0 B"]
    assert all(re.fullmatch(r"[\d.]+ (µs|ms|s)", cell) for cell in rows["wall-time"])
    assert len(rows["resident-memory"]) == 4
    assert re.search(r"101 frames in [\d.]+ m?s: [\d.,]+ fps, 1% low [\d.,]+ fps", result.stderr)


def upload(sizes):
    context = current_context()
    gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
    for size in sizes:
        gl.BufferData(gl.ARRAY_BUFFER, size, bytes(size), gl.STREAM_DRAW)
        context.swap()


@pytest.mark.parametrize("seed, count, largest",
                         [(1, 1, 9), (2, 2, 99), (3, 200, 2000), (4, 999, 10**6)])
def test_figures_agree_with_exact_ones_for_random_frames(tmp_path, seed, count, largest):
    sizes = random.Random(seed).choices(range(largest), k=count)
    out = tmp_path / "out.json"
    out.write_text("earlier " * 999)
    stat(upload, [7, *sizes], options=["--json", "-o", out, "-e", "buffer-upload-bytes"])

    summary = json.loads(out.read_text())
    [figures] = summary["counters"]
    assert (summary["frames"], summary["status"], figures["unit"]) == (count + 1, 0, "bytes")
    assert (figures["total"], figures["startup"], figures["max"]) == (7 + sum(sizes), 7, max(sizes))
    assert figures["mean"] == pytest.approx(sum(sizes) / count)
    for name, percent in (("median", 50), ("p99", 99)):
        exact = sorted(sizes)[math.ceil(count * percent / 100) - 1]
        assert figures[name] in sizes and exact <= figures[name] <= exact + exact // 1024

    times = summary["frame_time"]
    assert summary["fps"] == pytest.approx(1e9 / times["mean"])
    assert 1e9 / times["max"] * 0.999 <= summary["fps_1_percent_low"] <= 1e9 / times["p99"] * 1.001


def test_it_ends_with_the_programs_status_and_leaves_no_file(tmp_path):
    result = build.glperfmon("stat", "--json", "sh", "-c", "exit 9", status=9, cwd=tmp_path)

    summary = json.loads(result.stderr[result.stderr.index("{"):])
    assert (summary["frames"], summary["fps"], list(tmp_path.iterdir())) == (0, None, [])
