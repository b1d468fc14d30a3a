# SPDX-License-Identifier: MIT
"""`glperfmon check` passes sound backends, and names the fault of each broken one."""

import re

import pytest

from kit.plugins import FIXED, loading, quirky
from support import build

# So that a crash is a signal under the sanitizer too.
PLAIN_CRASHES = {"ASAN_OPTIONS": "detect_leaks=0:handle_segv=0:alloc_dealloc_mismatch=0"}

FAULTS = {
    "too-new": "it is too new",
    "declines": "it declines version 2",
    "incomplete": "it has no end_query",
    "api": "there is already a backend named api",
    "fails": "it fails to start",
    "nameless": r"counter 1 \(no name\): it has no name",
    "ill-named": "the counter name 'Two Words' is not lower case",
    "repeats-name": "the counter name 'repeats-name-0' is already used by the backend repeats-name",
    "takes-name": "the counter name 'wall-time' is already used by the backend software",
    "takes-group": "the group name 'cpu' is already used by the backend software",
    "bad-type": r"counter 1 \(bad-type-1\): its type is unknown",
    "bad-range": "its minimum is not below its maximum",
    "bad-group": "its group is not described",
    "endless": "get_driver_query_info accepts the bad index 3",
    "refuses-one": "create_batch_query refuses refuses-one-2$",
    "never-begins": "cannot begin (alone|together|in a new query|for the last time)",
    "overstates": "refuses the 2 counters from .* within the group's maximum",
    "single-use": "cannot begin again after its result is read",
    "exclusive": "cannot begin while another query is active",
    "shares-state": "in a reused query, but only 0 in one that encloses it",
    "out-of-range": "gives 1001, outside its range of 0 to 1000",
    "writes-nothing": "is never written",
    "writes-no-value": "is never written",
    "overruns": "get_query_result writes past the results",
    "never-waits": "get_query_result does not wait",
    "begin-blocks": r"begin_query blocks for begin-blocks-0: it takes \d+ ms",
    "end-blocks": r"end_query blocks for end-blocks-0: it takes \d+ ms",
    "leaks-descriptor": "its descriptor for /dev/null is leaked",
    "inherits": "its descriptor for /dev/null is (not close-on-exec|leaked)",
    "exits": "it exited with status 0 while beginning exits-0 alone",
    "crashes": r"it crashed \(Segmentation fault\) while beginning crashes-0 alone",
    "crashes-loading": "it crashed .* while being loaded",
    "crashes-describing": "it crashed .* while describing counter 1",
    "crashes-when-lost": "it crashed .* while destroying the query",
    "crashes-at-exit": "it crashed .* while running the destructors",
    "assumes-gl": "it crashed .* while listing its counters for a host without services",
}
SLOW_FAULTS = {
    "hangs": "it hung for 3 s while ending hangs-0",
    "needs-waiting": "does not arrive in 3 s of polling",
    "leaks-thread": "it leaks threads: 1 still ran 3 s after",
}


@pytest.mark.parametrize("name", [*FAULTS, *SLOW_FAULTS])
def test_a_broken_plugin_gets_its_own_fault_and_no_other(tmp_path, name):
    limit = ["--timeout", "3"] * (name in SLOW_FAULTS)
    path = quirky(tmp_path, name)
    output = build.glperfmon("check", *limit, path, status=1, env=PLAIN_CRASHES).stdout
    faults = re.findall(f"^{path}: fault: (.*)", output, re.MULTILINE)

    assert faults and all(re.search({**FAULTS, **SLOW_FAULTS}[name], line) for line in faults)
    assert output.splitlines()[-1].startswith(f"{len(faults)} fault")
    assert ("close-on-exec" in output) == (name == "inherits")


@pytest.mark.parametrize("name, count", [
    ("sound", 3), ("late", 3), ("lingers", 3), ("many", 16000),
])
def test_a_sound_plugin_passes(tmp_path, name, count):
    quirky(tmp_path, name)
    lines = build.glperfmon("check", f"{name}.so", cwd=tmp_path, timeout=30).stdout.splitlines()

    assert lines[0] == f"{name}.so: {count} of its {count} counters can be counted here"
    assert re.fullmatch(rf".*: {name}-group-0, 2 at once: Begin \d+ ns, End \d+ ns", lines[1])
    assert lines[-1] == "0 faults" and len(lines) <= 10


def test_every_type_and_formula_passes():
    assert build.glperfmon("check", FIXED).stdout.endswith("\n0 faults\n")


def test_the_builtins_pass_and_plugins_stay_out(tmp_path):
    result = build.glperfmon("check", env=loading(quirky(tmp_path, "crashes-loading")))

    assert re.search(r"^software: cpu, \d+ at once: Begin \d+ ns", result.stdout, re.MULTILINE)
    assert re.search(r"^api: api, \d+ at once", result.stdout, re.MULTILINE)
    assert result.stdout.endswith("\n0 faults\n")


def test_the_builtins_pass_on_radeonsi():
    assert build.glperfmon("check", **build.on_fake_amdgpu()).stdout.endswith("\n0 faults\n")


def test_it_works_without_gl(tmp_path):
    output = build.glperfmon("check", FIXED, env={"__EGL_VENDOR_LIBRARY_DIRS": tmp_path}).stdout

    assert "checking without a GL context" in output


@pytest.mark.parametrize("arguments, cause", [
    (["missing.so"], "cannot check missing.so: No such file"),
    ([__file__], "it is not a shared library"),
    (["."], "it is not a regular file"),
    ([build.BUILD / "libglperfmon-audit.so"], "it does not export glperfmon_backend_entry"),
    (["a.so", "b.so"], "check takes one plug-in, not 2"),
    (["--timeout", "0"], "--timeout takes seconds"),
    (["--timeout", "soon"], "--timeout takes seconds"),
    (["--quick"], "check has no option --quick"),
])
def test_bad_input_gives_2_and_one_line(arguments, cause):
    result = build.glperfmon("check", *arguments, status=2)

    assert result.stdout == "" and result.stderr.count("\n") == 1 and cause in result.stderr
