# SPDX-License-Identifier: MIT
"""The collector's exports, for a Python client to call, and queries on what they record."""

import ctypes as c
import os

from support import build
from support.recording import Recording, recorder


class Id(c.Structure):
    _fields_ = [("words", c.c_uint64 * 3)]


def make_id(number):
    return Id((number, 0, 0))


NO_ID = make_id(0)


class Collector:
    """`itt.task_end(domain)`. Integers go as 64 bits, and so do results."""

    def __getattr__(self, name):
        function = c.CDLL(os.environ["INTEL_LIBITTNOTIFY64"])[f"__itt_{name}"]
        function.restype = c.c_uint64

        def call(*arguments):
            return function(*(c.c_uint64(a) if isinstance(a, int) else a for a in arguments))

        setattr(self, name, call)
        return call

    def begin(self, domain, name, at=0):
        """A time of 0 is now."""
        self.task_begin_ex(domain, None, at, NO_ID, NO_ID, self.string_handle_create(name))

    def end(self, domain, at=0):
        self.task_end_ex(domain, None, at)

    def task(self, domain, name, duration=1):
        now = self.get_timestamp()
        self.begin(domain, name, now)
        self.end(domain, now + duration)


itt = Collector()


def record_program(db, *program, options=(), **run_options):
    """The recording, and what the program printed."""
    result = build.run(*recorder(db, *options), *program, **run_options)
    return Recording(db, result.stderr), result.stdout


def points(recording, table, columns="", where="1"):
    return recording.rows(f"""SELECT l.name {columns} FROM {table} JOIN labels l ON l.id = label
                              WHERE {where} ORDER BY {table}.rowid""")


def totals(recording):
    """The counts that a process records as it exits, without their prefix."""
    return {name.removeprefix("itt-"): value
            for name, value in points(recording, "samples", ", value", "category = 'total'")}
