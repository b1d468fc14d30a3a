# SPDX-License-Identifier: MIT
"""Where the build under test is, and how to run programs with it."""

import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import drivers

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GLPERFMON_BUILD", SOURCE / "build"))
GLPERFMON = BUILD / "glperfmon"
RUN = (GLPERFMON, "run", "--")
FAKE_AMDGPU = BUILD / "tests/fakes/amdgpu/libfake-amdgpu.so"

# Has the tests of load, faults and bad input run at their full size.
THOROUGH = bool(os.environ.get("GLPERFMON_THOROUGH"))


@functools.cache
def sanitizer():
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    return next(option["value"] for option in options if option["name"] == "b_sanitize")


def is_sanitized():
    return sanitizer() != "none"


@functools.cache
def sanitizer_runtime():
    name = "libtsan.so" if sanitizer() == "thread" else "libasan.so"
    return subprocess.check_output(["gcc", f"-print-file-name={name}"], text=True).strip()


def preloaded(*libraries):
    """A value for LD_PRELOAD. The sanitizer's runtime must come first."""
    return ":".join([*([sanitizer_runtime()] if is_sanitized() else []), *map(str, libraries)])


def environment(extra=None, preload=()):
    """The environment for a test program: a software driver, unless `extra` says otherwise.

    A value of None removes a variable.
    """
    variables = {
        **os.environ,
        **drivers.variables(BUILD),
        "MESA_SHADER_CACHE_DISABLE": "true",
        "XDG_RUNTIME_DIR": tempfile.gettempdir(),
        "WAYLAND_DISPLAY": None,
        "GLPERFMON_BACKENDS": None,
        # Drivers and Python leak; tests of our own leaks turn this back on.
        "ASAN_OPTIONS": "detect_leaks=0:alloc_dealloc_mismatch=0:allocator_may_return_null=1",
        "TSAN_OPTIONS": "halt_on_error=1:ignore_noninstrumented_modules=1:report_thread_leaks=0",
        "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
        **(extra or {}),
    }
    if preloaded(*preload):
        variables["LD_PRELOAD"] = preloaded(*preload)
    return {name: str(value) for name, value in variables.items() if value is not None}


def on_fake_amdgpu(chips="navi21", script="", **variables):
    """Keyword arguments for run() and call() that give real radeonsi on the fake kernel."""
    without_software = dict.fromkeys(drivers.variables(BUILD))
    settings = {"FAKE_AMDGPU": chips, "FAKE_AMDGPU_SCRIPT": script}
    return {"env": {**without_software, **settings, **variables}, "preload": [FAKE_AMDGPU]}


def run(*command, env=None, preload=(), status=0, timeout=120, **options):
    """Runs a command and checks its status, unless that is None."""
    result = subprocess.run(
        [str(word) if not isinstance(word, bytes) else word for word in command],
        env=environment(env, preload), capture_output=True, text=True, errors="replace",
        timeout=timeout, **options,
    )
    assert status in (None, result.returncode), (
        f"status {result.returncode}, not {status}\n{result.stdout[-4000:]}\n{result.stderr[-8000:]}"
    )
    return result


def copy_product(folder, replacements=None):
    """The command and the libraries that it finds beside itself. Returns the command."""
    for path in (GLPERFMON, *BUILD.glob("libglperfmon-*.so")):
        shutil.copy((replacements or {}).get(path.name, path), folder / path.name)
    return folder / GLPERFMON.name


def glperfmon(*arguments, **options):
    return run(GLPERFMON, *arguments, **options)
