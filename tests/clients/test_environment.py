# SPDX-License-Identifier: MIT
"""We lean on none of the user's variables, and change none."""

import pytest

from clients import programs
from support import build

AUDITOR = programs.FOLDER / "libauditor.so.0"


@pytest.mark.parametrize("client", ["libgl", "libglesv2"])
def test_a_launch_script_that_replaces_the_loaders_variables(client, tmp_path):
    preload = build.environment(preload=["libm.so.6"])["LD_PRELOAD"]
    script = tmp_path / "launch.sh"
    script.write_text(f'export LD_LIBRARY_PATH="{tmp_path}" LD_PRELOAD="{preload}"\n'
                      'cd / && exec "$@"\n')

    programs.assert_counted(programs.run(client, under=(*build.RUN, "sh", script)))


def test_the_users_variables_are_kept():
    users = {
        "LD_AUDIT": AUDITOR,
        "LD_LIBRARY_PATH": "/opt/game/lib:/opt/game/lib64",
        "__GLX_VENDOR_LIBRARY_NAME": "nvidia",
        "__GLX_FORCE_VENDOR_LIBRARY_0": "nvidia",
        "__EGL_VENDOR_LIBRARY_FILENAMES": "/opt/game/vendor.json",
        "__EGL_VENDOR_LIBRARY_DIRS": "/opt/game",
    }

    def variables(*under):
        text = build.run(*under, "env", "-0", env=users, preload=["libm.so.6"]).stdout
        return dict(entry.split("=", 1) for entry in text.split("\0") if entry)

    plain, ours = variables(), variables(*build.RUN)
    changed = {name for name in {*plain, *ours} if plain.get(name) != ours.get(name)}

    assert {name for name in changed if not name.startswith("GLPERFMON_")} == {
        "LD_AUDIT", "GLIBC_TUNABLES", "INTEL_LIBITTNOTIFY64", "INTEL_ITTNOTIFY_GROUPS",
        "OPENCL_LAYERS"}
    assert str(AUDITOR) in ours["LD_AUDIT"].split(":")


@pytest.mark.parametrize("client", ["libgl", "libglesv2"])
def test_the_users_audit_library_works_beside_ours(client):
    result = programs.run(client, env={"LD_AUDIT": AUDITOR})

    programs.assert_counted(result)
    assert result.stderr == "auditor: Mesa is loaded\n"


def test_run_inside_run_counts_once():
    assert programs.draws(programs.run("libgl", under=build.RUN * 2)) == programs.DRAWS


@pytest.mark.parametrize("library, tunables", [
    ("libhoarder.so", None), ("libhoarder-at-base.so", None),
    ("libhoarder.so", "glibc.malloc.perturb=1:glibc.rtld.optional_static_tls=9"),
])
def test_a_library_with_much_static_tls_still_starts(library, tunables, tmp_path):
    """glibc sizes that storage too early when there is an audit library."""
    script = tmp_path / "launch.sh"
    script.write_text('#!/bin/sh\necho "$# $2 $GLIBC_TUNABLES"; exec "$1"\n')
    script.chmod(0o755)
    hoarding = f"LD_PRELOAD={build.preloaded(programs.FOLDER / library)}"

    result = build.run(*build.RUN, "env", hoarding, script, programs.FOLDER / "libgl", "a b",
                       env={"GLIBC_TUNABLES": tunables})

    programs.assert_counted(result)
    assert result.stdout.startswith(f"2 a b {tunables or ''}") and result.stdout.count("a b") == 1
