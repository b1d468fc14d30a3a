# SPDX-License-Identifier: MIT
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import build
from support.recording import Recording

NOBODY = 65534
AS_NOBODY = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


class User:
    """An ordinary user, with a home, and glperfmon and the game in folders of their own."""

    def __init__(self, top):
        self.home, self.product, self.game = top / "home", top / "product", top / "games/game"
        for folder in self.home, self.product, self.game.parent:
            folder.mkdir()
        self.command = build.copy_product(self.product)
        self.game.write_bytes((build.BUILD / "tests/reach/game").read_bytes())
        for path in top, *top.rglob("*"):
            path.chmod(0o755)
        self.prefix = AS_NOBODY if os.getuid() == 0 else []
        if self.prefix:
            os.chown(self.home, NOBODY, NOBODY)
        self.db = self.home / "test.db"
        self.variables = {"HOME": self.home, "TMPDIR": self.home, "XDG_RUNTIME_DIR": self.home,
                          "LP_NUM_THREADS": 0}

    def _recorder(self, options):
        return [*self.prefix, self.command, "record", "-o", self.db, *options, "--"]

    def run(self, *words, env=None, **options):
        return build.run(*words, env={**self.variables, **(env or {})}, cwd=self.home, **options)

    def record(self, *program, options=(), **run_options):
        result = self.run(*self._recorder(options), *program, **run_options)
        return Recording(self.db, result.stderr)

    def start(self, *program, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([*map(str, [*self._recorder(()), *program])], text=True,
                                env=build.environment(self.variables), cwd=self.home, **pipes,
                                **options)


@pytest.fixture
def user():
    # Only their owner may enter pytest's own folders.
    with tempfile.TemporaryDirectory() as top:
        yield User(Path(top))


@pytest.fixture
def namespaces(user):
    if user.run(*user.prefix, "unshare", "--map-root-user", "true", status=None).returncode:
        pytest.skip("missing extra: permission to make a user namespace")
