# SPDX-License-Identifier: MIT
"""Seeded random calls, right and wrong, against a simple model of the specification."""

import ctypes as c
import random
import struct

import pytest

from support import perfmon
from support.client import in_client
from support.contexts import current_context
from support.gl import array, gl

UNTOUCHED = 0xA5


class ModelMonitor:
    def __init__(self):
        self.selected = set()
        self.began_at = None
        self.result = None


class Model:
    """Each do_ method makes one call, checks its outputs, and returns the error that it expects."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.num_groups = len(perfmon.groups())
        self.group, self.num_counters, _ = perfmon.groups()["api"]
        self.clears_id = perfmon.counters()["clears"].id
        self.clears = 0
        self.monitors = {}

    def any_name(self):
        if self.monitors and self.random.random() < 0.9:
            return self.random.choice(list(self.monitors))
        return self.random.choice([0, 1, 2, 3, 777, 0xFFFFFFFF])

    def do_work(self):
        gl.Clear(0)
        self.clears += 1

    def do_generate(self):
        count = self.random.choice([-1, 0, 1, 2])
        names = (c.c_uint * 3)()
        gl.GenPerfMonitorsAMD(count, names)
        assert not any(names[max(count, 0):])
        for name in names[:max(count, 0)]:
            assert name and name not in self.monitors
            self.monitors[name] = ModelMonitor()
        return gl.INVALID_VALUE if count < 0 else None

    def do_delete(self):
        names = [self.any_name() for _ in range(self.random.randrange(3))]
        gl.delete(gl.DeletePerfMonitorsAMD, *names)
        if not set(names) <= set(self.monitors):
            return gl.INVALID_VALUE
        for name in set(names):
            del self.monitors[name]

    def do_select(self):
        name, enable = self.any_name(), self.random.random() < 0.7
        group = self.group if self.random.random() < 0.95 else self.num_groups
        ids = self.random.choices([self.clears_id, *range(self.num_counters + 1)],
                                  k=self.random.randrange(5))
        count = len(ids) if self.random.random() < 0.95 else -1
        gl.SelectPerfMonitorCountersAMD(name, enable, group, count, array(c.c_uint, ids))

        monitor = self.monitors.get(name)
        if not monitor or group != self.group or count < 0 or self.num_counters in ids:
            return gl.INVALID_VALUE
        monitor.selected = monitor.selected | set(ids) if enable else monitor.selected - set(ids)
        monitor.result = None
        if monitor.began_at is not None:
            monitor.began_at = self.clears

    def do_begin(self):
        name = self.any_name()
        gl.BeginPerfMonitorAMD(name)
        monitor = self.monitors.get(name)
        if not monitor:
            return gl.INVALID_VALUE
        if monitor.began_at is not None:
            return gl.INVALID_OPERATION
        monitor.began_at, monitor.result = self.clears, None

    def do_end(self):
        name = self.any_name()
        gl.EndPerfMonitorAMD(name)
        monitor = self.monitors.get(name)
        if not monitor:
            return gl.INVALID_VALUE
        if monitor.began_at is None:
            return gl.INVALID_OPERATION
        counted = self.clears - monitor.began_at
        monitor.began_at = None
        monitor.result = b"".join(
            struct.pack("IIQ", self.group, counter, counted * (counter == self.clears_id))
            for counter in sorted(monitor.selected))

    def do_read(self):
        name, room = self.any_name(), self.random.choice([-4, 0, 3, 4, 15, 16, 40, 400, 400])
        what = self.random.choice([gl.PERFMON_RESULT_AVAILABLE_AMD, gl.PERFMON_RESULT_SIZE_AMD,
                                   gl.PERFMON_RESULT_AMD, gl.PERFMON_RESULT_AMD,
                                   gl.COUNTER_TYPE_AMD])
        buffer = array(c.c_ubyte, [UNTOUCHED] * 400)
        written = gl.get(gl.GetPerfMonitorCounterDataAMD, name, what, room, buffer, initial=-7)

        monitor = self.monitors.get(name)
        if not monitor or what == gl.COUNTER_TYPE_AMD:
            assert (written, set(buffer)) == (-7, {UNTOUCHED})
            return gl.INVALID_ENUM if monitor else gl.INVALID_VALUE

        if room < 4:
            expected = b""
        elif monitor.result is None:
            expected = struct.pack("I", 0)
        elif what == gl.PERFMON_RESULT_AMD:
            expected = monitor.result[:room // 16 * 16]
        else:
            size = len(monitor.result)
            expected = struct.pack("I", size if what == gl.PERFMON_RESULT_SIZE_AMD else 1)
        assert written == len(expected)
        assert bytes(buffer) == expected.ljust(400, bytes([UNTOUCHED]))


@pytest.mark.parametrize("seed, api, platform", [
    (1, "compat", "glx"), (2, "core", "egl"), (3, "es2", "egl"), (4, "es3", "glx"),
])
@in_client
def test_random_calls_follow_the_model(seed, api, platform):
    current_context(api, platform)
    model = Model(seed)
    weights = {"work": 5, "generate": 1, "delete": 1, "select": 4, "begin": 5, "end": 5, "read": 8}

    for action in model.random.choices(list(weights), weights.values(), k=10000):
        expected = getattr(model, f"do_{action}")() or gl.NO_ERROR
        error = gl.GetError()
        assert error == expected
