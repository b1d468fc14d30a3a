# SPDX-License-Identifier: MIT
import os
import re

import pytest
import xdist
from hypothesis import settings

from support import build, drivers, registry, servers

TO_RUN_ALONE = os.environ.get("GLPERFMON_TO_RUN_ALONE")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not build.GLPERFMON.exists():
        raise pytest.UsageError(f"{build.GLPERFMON} is missing: run ./dev test")
    if not xdist.is_xdist_worker(session):
        registry.write_cache()


def needs_gles(item):
    """Tests name the API or the program in a parameter: es3, glmark2-es2, libglesv2."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else []
    return any(isinstance(value, str) and re.search(r"\bes\d\b|glesv", value) for value in values)


def pytest_collection_modifyitems(config, items):
    # These build the whole project. Started late, they would leave the other workers idle.
    items.sort(key=lambda item: item.path.parent.name != "install")
    if not drivers.HAS_GLES:
        config.hook.pytest_deselected(items=[item for item in items if needs_gles(item)])
        items[:] = [item for item in items if not needs_gles(item)]


@pytest.fixture(scope="session", autouse=True)
def x_display():
    with servers.xvfb():
        yield


def put_off(item, call, report):
    """`./dev` runs the test again once the others have ended, and that result stands."""
    with open(TO_RUN_ALONE, "a") as file:
        print(item.nodeid, file=file)
    report.outcome = "skipped"
    report.wasxfail = f"runs again alone, after {call.excinfo.exconly()[:500]}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """A skipped test is not a pass. Missing hardware excuses one, and so, except in CI, does a
    missing extra: something that Debian does not package."""
    report = (yield).get_result()
    if report.failed and call.excinfo and item.get_closest_marker("timed") and TO_RUN_ALONE:
        put_off(item, call, report)
        return

    excuses = ["missing hardware", *([] if os.environ.get("CI") == "true" else ["missing extra"])]
    if report.skipped and not any(excuse in str(report.longrepr) for excuse in excuses):
        report.outcome = "failed"
        report.longrepr = f"skipped, but not for {' or '.join(excuses)}: {report.longrepr}"
