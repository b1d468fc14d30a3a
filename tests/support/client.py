# SPDX-License-Identifier: MIT
"""Runs a Python function as a GL program of its own, under the real command."""

import ast
import functools
import importlib.util
import os
import subprocess
import sys
import tempfile
import traceback
import types

from . import build, drivers, threads


def command(function, *arguments, result_path=os.devnull, **keywords):
    """The command line that calls a module-level function with literal arguments."""
    return [sys.executable, "-m", "support.client", function.__code__.co_filename,
            function.__name__, repr((arguments, keywords)), result_path]


def call(function, *arguments, under=build.RUN, env=None, keywords=None, **options):
    """Returns the function's result, which must be a literal. `under=()` is a plain run."""
    with tempfile.NamedTemporaryFile("r") as file:
        words = command(function, *arguments, result_path=file.name, **(keywords or {}))
        build.run(*under, *words, env=environment(env), **options)
        return ast.literal_eval(file.read())


def start(function, *arguments, under, env=None, **options):
    """Starts the function with a pipe at each of its standard streams."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*map(str, under), *command(function, *arguments)], text=True,
                            env=build.environment(environment(env)), **{**pipes, **options})


def environment(extra=None):
    return {"PYTHONPATH": build.SOURCE / "tests", "GLPERFMON_BUILD": build.BUILD, **(extra or {})}


def in_client(function=None, **options):
    """Has a test's body run in a client. Its parameters must be literals, not fixtures."""
    if function is None:
        return functools.partial(in_client, **options)

    @functools.wraps(function)
    def test(**parameters):
        call(function, keywords=parameters, **options)

    return test


class _LazyPytest(types.ModuleType):
    """Importing pytest would double the cost of most clients, and their modules want only its
    decorators. Any other name loads the real one."""

    class _Decorator:
        def __getattr__(self, name):
            return self

        def __call__(self, *arguments, **keywords):
            return arguments[0] if len(arguments) == 1 and callable(arguments[0]) else self

    mark = fixture = param = _Decorator()

    def __getattr__(self, name):
        if sys.modules["pytest"] is self:
            del sys.modules["pytest"]
        return getattr(importlib.import_module("pytest"), name)


def _main(path, name, literal, result_path):
    sys.modules["pytest"] = _LazyPytest("pytest")
    spec = importlib.util.spec_from_file_location("client_module", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    function = getattr(module, name)
    arguments, keywords = ast.literal_eval(literal)

    try:
        result = getattr(function, "__wrapped__", function)(*arguments, **keywords)
    except AssertionError as error:
        report = traceback.TracebackException.from_exception(error, capture_locals=True)
        del report.stack[0]
        sys.exit("\n".join(line[:600] for line in "".join(report.format()).splitlines()))
    with open(result_path, "w") as file:
        file.write(repr(result))

    # lavapipe compiles on a thread of its own, which crashes if exit() destroys LLVM under it. Work
    # passes through several threads, and can slip by one look.
    for _ in range(3 if drivers.NAME == "zink" else 0):
        threads.wait_until_quiet(seconds=2)


if __name__ == "__main__":
    _main(*sys.argv[1:])
