# SPDX-License-Identifier: MIT
"""A recording of each released format, which every later version must open, whole.

Never make one of these files again: add the next beside it.
"""

import collections
import csv
import json
from pathlib import Path

from support.build import glperfmon

FORMAT_1 = Path(__file__).with_name("1.db")


def test_format_1_exports_whole():
    rows = list(csv.DictReader(glperfmon("export", FORMAT_1, "-f", "csv").stdout.splitlines()))
    events = json.loads(glperfmon("export", FORMAT_1, "-f", "trace").stdout)["traceEvents"]

    assert (len(rows), len(rows[1])) == (150, 4 + 50 + 2)
    assert [rows[1][name] for name in ("time", "draw-calls", "samples-passed", "cl-kernels")] == [
        "32103618", "13", "32068", ""]
    assert collections.Counter(event["ph"] for event in events) == {
        "X": 570, "C": 1369, "s": 60, "f": 60, "M": 11}


def test_format_1_reports_and_compares():
    report = json.loads(glperfmon("report", FORMAT_1, "--json").stdout)

    assert [item["name"] for key in ("passes", "tasks", "kernels") for item in report[key]] == [
        "background", "windmill", "simulate", "draw", "ripple"]
    glperfmon("diff", FORMAT_1, FORMAT_1, "--fail-above", "draw-calls=0%")


def test_a_preempted_thread_is_not_said_to_sleep():
    """These frames were off their CPU for most of the time, with no voluntary switch."""
    report = glperfmon("report", FORMAT_1, "--from", "f2", "--to", "f5", "--json").stdout
    assert json.loads(report)["bound"] == "cpu"
