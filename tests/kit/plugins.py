# SPDX-License-Identifier: MIT
"""The plug-ins that the kit's tests load, and the tools that build more."""

import json
import os
import shutil
import subprocess

from support import build

FIXED = build.BUILD / "tests/kit/fixed.so"
QUIRKY = build.BUILD / "tests/kit/quirky.so"


def quirky(folder, name):
    """A copy of the plug-in that takes its name and quirk from its file."""
    return shutil.copy(QUIRKY, folder / f"{name}.so")


def loading(*items):
    return {"GLPERFMON_BACKENDS": ":".join(map(str, items))}


def listing(*items, command=build.GLPERFMON, **options):
    """What `list` prints with these plug-ins: ({name: counter}, lines of standard error)."""
    result = build.run(command, "list", "--json", env=loading(*items), **options)
    return {entry["name"]: entry for entry in json.loads(result.stdout)}, result.stderr.splitlines()


def tool(*command, env=None, succeeds=True, **options):
    """Runs a build tool, without the sanitizer that build.run() preloads."""
    result = subprocess.run(command, env={**os.environ, **(env or {})}, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
    assert (result.returncode == 0) == succeeds, result.stdout[-6000:]
    return result.stdout
