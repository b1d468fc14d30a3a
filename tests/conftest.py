# SPDX-License-Identifier: MIT
import pytest
from hypothesis import settings

from support import build, registry, servers

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not build.GLPERFMON.exists():
        raise pytest.UsageError(f"{build.GLPERFMON} is missing: run ./dev test")
    registry.write_cache()


@pytest.fixture(scope="session", autouse=True)
def x_display():
    with servers.xvfb():
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """A skipped test is not a pass: only missing hardware excuses one."""
    report = (yield).get_result()
    if report.skipped and "missing hardware" not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"skipped for a reason other than missing hardware: {report.longrepr}"
