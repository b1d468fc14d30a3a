# SPDX-License-Identifier: MIT
from pathlib import Path

import pytest

from support import build

STATIC_PART = build.BUILD / "ittapi"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture(scope="session")
def compile_client(tmp_path_factory):
    """Builds a file of clients/, as its user would: with none of our headers or flags."""
    def compile_one(name, *flags, on_static_part=False):
        if on_static_part:
            if not (STATIC_PART / "lib/libittnotify.a").exists():
                pytest.skip("missing extra: ./dev installs ittapi-static if it finds micromamba")
            flags += ("-DWITH_STATIC_PART", "-DINTEL_ITTNOTIFY_API_PRIVATE",
                      "-isystem", STATIC_PART / "include", STATIC_PART / "lib/libittnotify.a")
        output = tmp_path_factory.mktemp("client") / Path(name).stem
        build.run("env", "-u", "LD_PRELOAD", "g++" if name.endswith(".cpp") else "gcc", "-Wall",
                  "-Werror", "-pthread", Path(__file__).with_name("clients") / name, *flags,
                  "-o", output)
        return output

    return compile_one
