# SPDX-License-Identifier: MIT
"""Display servers that the tests start for themselves."""

import contextlib
import os
import subprocess


@contextlib.contextmanager
def xvfb():
    """Points DISPLAY at a new X server."""
    read_end, write_end = os.pipe()
    command = ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "800x600x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[write_end], stderr=subprocess.DEVNULL) as server:
        os.close(write_end)
        try:
            with open(read_end) as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            os.environ["DISPLAY"] = f":{number}"
            yield
        finally:
            server.terminate()
