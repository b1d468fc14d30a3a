# SPDX-License-Identifier: MIT
"""apitrace's tracer."""

import glob

from support import build

# It puts itself ahead of the sanitizer's runtime in LD_PRELOAD.
ENVIRONMENT = {"ASAN_OPTIONS": build.environment()["ASAN_OPTIONS"] + ":verify_asan_link_order=0"}


def command(api, trace):
    """What goes before a program to trace it. `api` is "gl" or "egl"."""
    return ("apitrace", "trace", "--api", api, "--output", trace)


def wrapper(api):
    """The library that does the tracing, for LD_PRELOAD."""
    [path] = glob.glob(f"/usr/lib/*/apitrace/wrappers/{'glx' if api == 'gl' else api}trace.so")
    return path


def calls(trace, name):
    """The text of each call of a function."""
    dump = build.run("apitrace", "dump", "--verbose", "--multiline=no", "--color=never", trace)
    return [line for line in dump.stdout.splitlines() if f" {name}(" in line]
