# SPDX-License-Identifier: MIT
import os

import pytest
import xdist
from hypothesis import settings

from support import build, registry, servers

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not build.GLPERFMON.exists():
        raise pytest.UsageError(f"{build.GLPERFMON} is missing: run ./dev test")
    if not xdist.is_xdist_worker(session):
        registry.write_cache()


@pytest.fixture(scope="session", autouse=True)
def x_display():
    with servers.xvfb():
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """A skipped test is not a pass. Missing hardware excuses one, and so, except in CI, does a
    missing extra: something that Debian does not package."""
    report = (yield).get_result()
    excuses = ["missing hardware", *([] if os.environ.get("CI") == "true" else ["missing extra"])]
    if report.skipped and not any(excuse in str(report.longrepr) for excuse in excuses):
        report.outcome = "failed"
        report.longrepr = f"skipped, but not for {' or '.join(excuses)}: {report.longrepr}"
