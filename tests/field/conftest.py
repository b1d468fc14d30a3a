# SPDX-License-Identifier: MIT
"""`./dev field` runs all of these, and `./dev test` those that are not marked `slow`."""

import os

import pytest


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("GLPERFMON_FIELD"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.db"
