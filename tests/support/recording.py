# SPDX-License-Identifier: MIT
"""Makes recordings of Python clients, and queries them as a user would."""

import contextlib
import json
import sqlite3

from . import build, client


def recorder(path, *options):
    return (build.GLPERFMON, "record", "-o", path, *options, "--")


class Recording:
    def __init__(self, path, stderr=""):
        self.path = path
        self.stderr = stderr

    def rows(self, sql):
        with contextlib.closing(sqlite3.connect(f"file:{self.path}?mode=ro", uri=True)) as db:
            return db.execute(sql).fetchall()

    def column(self, sql):
        return [row[0] for row in self.rows(sql)]

    def frames(self, counter):
        return self.column(f'SELECT frames."{counter}" FROM frames ORDER BY context, frame')

    def properties(self):
        return dict(self.rows("SELECT * FROM recording"))

    def export(self, format):
        return build.glperfmon("export", self.path, "--format", format).stdout

    def trace_events(self):
        return json.loads(self.export("trace"))["traceEvents"]


def record(path, function, *arguments, options=(), wrapper=(), env=None, **run_options):
    result = build.run(*recorder(path, *options), *wrapper, *client.command(function, *arguments),
                       env=client.environment(env), **run_options)
    return Recording(path, result.stderr)
