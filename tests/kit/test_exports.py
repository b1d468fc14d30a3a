# SPDX-License-Identifier: MIT
"""Each library exports what its list says, and nothing else."""

import re

import pytest

from kit.plugins import tool
from support import build


def declared_in(header):
    return set(re.findall(r"^GLPERFMON_EXPORT [^(]*?(\w+)\(", header.read_text(), re.MULTILINE))


def listed_in(script):
    return set(re.findall(r"^ +(\w+);", (build.SOURCE / script).read_text(), re.MULTILINE))


def exported_by(library):
    table = "--dynamic" if library.endswith(".so") else "--extern-only"
    symbols = tool("nm", table, "--defined-only", build.BUILD / library)
    return set(re.findall(r"^\w+ [^A] ([^@\n]+)", symbols, re.MULTILINE))


ITT = {f"__itt_{name}" for name in re.findall(
    r'<function name="(\w+)(?<!_2010)"', (build.SOURCE / "xml/api/itt.xml").read_text())}
FRONTEND = listed_in("src/frontend/frontend.sym")


@pytest.mark.parametrize("library, expected", [
    ("src/libglperfmon.so", FRONTEND),
    ("src/libglperfmon.a", FRONTEND),
    ("libglperfmon-layer.so", listed_in("src/inject/layer.sym")),
    ("libglperfmon-audit.so",
     {"la_version", "la_activity", "la_objopen", "la_objclose", "la_preinit", "la_symbind64"}),
    ("libglperfmon-itt.so", ITT | {"__itt_api_init"}),
    ("libglperfmon-opencl.so", {"clGetLayerInfo", "clInitLayer", "clInitLayerWithProperties"}),
    ("docs/examples/librusage.so", {"glperfmon_backend_entry"}),
])
def test_exports(library, expected):
    assert exported_by(library) == expected


def test_the_list_is_the_header():
    assert FRONTEND == declared_in(build.SOURCE / "include/glperfmon/frontend.h")


def test_the_shared_library_is_versioned():
    headers = tool("objdump", "--private-headers", build.BUILD / "src/libglperfmon.so")

    assert re.search(r"SONAME +libglperfmon\.so\.0\n", headers) and "GLPERFMON_0.1" in headers
