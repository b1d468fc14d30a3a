# SPDX-License-Identifier: MIT
"""Compares piglit's tests plain, under `run` and under `record` with all counters and probes."""

import argparse
import ast
import collections
import gzip
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from support import build, servers
from support.recording import recorder

PIGLIT = next(Path("/usr/lib").glob("*/piglit"))

# What we come closest to. All of these are run, beside a sample of the rest.
AT_RISK = re.compile(r"quer|occlusion|conditional|dlist|display.?list|debug|error|glx|egl", re.I)

# These pass only with us.
OURS = re.compile(r"amd_performance_monitor")

PLAIN_TIME_LIMIT = 8
OUR_TIME_LIMIT = 60


def commands():
    """{name: command line} of piglit's GL and GLES tests that are programs of their own."""
    found = {}
    for test in ElementTree.parse(gzip.open(PIGLIT / "tests/opengl.xml.gz")).findall("Test"):
        options = {o.get("name"): o.get("value") for o in test.findall("option")}
        program, *arguments = ast.literal_eval(options["command"])
        arguments += ["-auto", "-fbo"] if options["run_concurrent"] == "True" else ["-auto"]
        if (PIGLIT / "bin" / program).exists() and not OURS.search(program):
            found[test.get("name")] = [PIGLIT / "bin" / program, *arguments]
    return found


def choose(num_at_risk, num_others):
    everything = commands()
    at_risk = [name for name in everything if AT_RISK.search(name)]
    others = [name for name in everything if not AT_RISK.search(name)]
    sample = random.Random(1).sample
    names = [*sample(at_risk, min(num_at_risk, len(at_risk))),
             *sample(others, min(num_others, len(others)))]
    return {name: everything[name] for name in names}


def outcome(command, time_limit, cache):
    """The status, and the result of the test and each subtest."""
    settings = {"PIGLIT_SOURCE_DIR": PIGLIT, "PIGLIT_PLATFORM": "mixed_glx_egl",
                "MESA_SHADER_CACHE_DISABLE": None, "MESA_SHADER_CACHE_DIR": cache}
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        list(map(str, command)), env=build.environment(settings), cwd=folder,
        start_new_session=True,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
    ) as process:
        try:
            output = process.communicate(timeout=time_limit)[0]
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return "too slow"
    status = process.returncode if process.returncode >= 0 else 128 - process.returncode
    return status, *re.findall(rb'^PIGLIT: \{"(?:result|subtest)".*', output, re.M)


def compare(command, cache):
    """Returns "same", "too slow", "unstable" or the name of the mode that differs."""
    plain = outcome(command, PLAIN_TIME_LIMIT, cache)
    if plain == "too slow":
        return plain

    recorded = recorder("piglit.db", "-e", "*", "--probes", "always")
    for mode, under in (("run", build.RUN), ("record", recorded)):
        # Some tests race with the X server, so a difference must repeat, and never show alone.
        ours = [outcome([*under, *command], OUR_TIME_LIMIT, cache)]
        if ours == [plain]:
            continue
        ours += [outcome([*under, *command], OUR_TIME_LIMIT, cache) for _ in range(3)]
        again = [outcome(command, OUR_TIME_LIMIT, cache) for _ in range(3)]
        return "unstable" if plain in ours or set(again) != {plain} else f"differs under {mode}"
    return "same"


def compare_all(tests):
    """Yields (name, verdict)."""
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from zip(tests, pool.map(lambda command: compare(command, cache), tests.values()))


def main():
    parser = argparse.ArgumentParser(prog="./dev piglit", description=__doc__)
    parser.add_argument("--others", type=int, default=2500, metavar="COUNT",
                        help="how many tests to sample beside those at risk (default 2500)")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only tests with this in the name")
    arguments = parser.parse_args()
    tests = choose(sys.maxsize, arguments.others)

    totals = collections.Counter()
    with servers.xvfb():
        for name, verdict in compare_all({n: c for n, c in tests.items() if arguments.only in n}):
            totals[verdict] += 1
            if verdict != "same":
                print(f"{verdict}: {name}", flush=True)

    print(", ".join(f"{count} {verdict}" for verdict, count in totals.most_common()))
    return any(verdict.startswith("differs") for verdict in totals)


if __name__ == "__main__":
    sys.exit(main())
