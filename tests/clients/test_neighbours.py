# SPDX-License-Identifier: MIT
"""Beside an overlay or a tracer, in either order, both tools get their data."""

import pytest

from clients import programs, tracing
from support import build

in_either_order = pytest.mark.parametrize("chain", [
    pytest.param(lambda tool: (*build.RUN, *tool), id="ours-first"),
    pytest.param(lambda tool: (*tool, *build.RUN), id="theirs-first"),
])

MANGOHUD_CLIENTS = [("libgl", [])]
# MangoHud's dlsym hook crashes the sanitizer's runtime as that starts, with or without us.
if not build.is_sanitized():
    MANGOHUD_CLIENTS.append(("dlopen-glx", ["--dlsym"]))


@in_either_order
@pytest.mark.parametrize("client, options", MANGOHUD_CLIENTS)
def test_mangohud(chain, client, options, tmp_path):
    settings = {"HOME": tmp_path, "XDG_CONFIG_HOME": None, "MANGOHUD_CONFIG": "cpu_stats=0"}
    result = programs.run(client, under=chain(["mangohud", *options]), env=settings)

    assert programs.draws(result) == programs.DRAWS
    assert programs.draws_in_swaps(result)[-1] > 0, "the overlay was not drawn"


@in_either_order
@pytest.mark.parametrize("client, api", [
    ("libgl", "gl"), ("dlopen-glx", "gl"), ("libglesv2", "egl"), ("dlopen-egl", "egl"),
])
def test_apitrace(chain, client, api, tmp_path):
    trace = tmp_path / "client.trace"
    result = programs.run(client, under=chain(tracing.command(api, trace)), env=tracing.ENVIRONMENT)

    programs.assert_counted(result)
    assert len(tracing.calls(trace, "glDrawArrays")) == sum(programs.DRAWS)
    assert len(tracing.calls(trace, "glBeginPerfMonitorAMD")) == 2 * len(programs.DRAWS)
