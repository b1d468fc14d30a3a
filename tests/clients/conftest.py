# SPDX-License-Identifier: MIT
import subprocess
import time

import pytest

from support import build

pytest.register_assert_rewrite("clients.programs")


@pytest.fixture(scope="session")
def wayland(tmp_path_factory):
    """The variables that send a client to a headless Weston, and away from X."""
    folder = tmp_path_factory.mktemp("weston")
    variables = {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "weston", "DISPLAY": None}
    command = ["weston", "--no-config", "--backend=headless-backend.so", "--socket=weston",
               "--shell=kiosk-shell.so", "--idle-time=0", f"--log={folder}/log"]
    environment = build.environment(variables)
    environment.pop("LD_PRELOAD", None)

    with subprocess.Popen(command, env=environment) as weston:
        try:
            deadline = time.monotonic() + 60
            while not (folder / "weston").exists():
                assert weston.poll() is None, (folder / "log").read_text()
                assert time.monotonic() < deadline, "Weston did not start"
                time.sleep(0.01)
            yield variables
        finally:
            weston.terminate()
