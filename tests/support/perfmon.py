# SPDX-License-Identifier: MIT
"""The extension as its callers use it, by counter name."""

import ctypes as c
import struct
from collections import namedtuple

from .gl import array, gl

Counter = namedtuple("Counter", "group id group_name format")


def _name(getter, *ids):
    text = c.create_string_buffer(256)
    getter(*ids, len(text), None, text)
    return text.value.decode()


def groups():
    """{name: (id, number of counters, maximum active)} in the current context."""
    count, most = c.c_int(), c.c_int()
    gl.GetPerfMonitorGroupsAMD(c.byref(count), 0, None)
    found = {}
    for group in range(count.value):
        gl.GetPerfMonitorCountersAMD(group, c.byref(count), c.byref(most), 0, None)
        found[_name(gl.GetPerfMonitorGroupStringAMD, group)] = (group, count.value, most.value)
    return found


def counters():
    """{name: Counter} in the current context."""
    formats = {gl.UNSIGNED_INT64_AMD: "Q", gl.UNSIGNED_INT: "I", gl.FLOAT: "f",
               gl.PERCENTAGE_AMD: "f"}
    return {
        _name(gl.GetPerfMonitorCounterStringAMD, group, index): Counter(
            group, index, group_name,
            formats[gl.get(gl.GetPerfMonitorCounterInfoAMD, group, index, gl.COUNTER_TYPE_AMD)])
        for group_name, (group, count, _) in groups().items()
        for index in range(count)
    }


def names_in(group):
    return [name for name, counter in counters().items() if counter.group_name == group]


class Monitor:
    """`with Monitor("draw-calls") as monitor: ...`, then `monitor.result()`."""

    def __init__(self, *names, catalog=None):
        self.catalog = catalog or counters()
        self.name = gl.gen(gl.GenPerfMonitorsAMD)
        self.select(*names)

    def select(self, *names, enable=True):
        for name in names:
            counter = self.catalog[name]
            gl.SelectPerfMonitorCountersAMD(
                self.name, enable, counter.group, 1, array(c.c_uint, [counter.id]))

    def begin(self):
        gl.BeginPerfMonitorAMD(self.name)
        return self

    def end(self):
        gl.EndPerfMonitorAMD(self.name)
        return self

    def delete(self):
        gl.delete(gl.DeletePerfMonitorsAMD, self.name)

    def __enter__(self):
        return self.begin()

    def __exit__(self, *exception):
        self.end()

    def data(self, what, room):
        buffer = c.create_string_buffer(room)
        written = gl.get(gl.GetPerfMonitorCounterDataAMD, self.name, what, room, buffer)
        return buffer.raw[:written]

    def available(self):
        return struct.unpack("I", self.data(gl.PERFMON_RESULT_AVAILABLE_AMD, 4))[0]

    def size(self):
        return struct.unpack("I", self.data(gl.PERFMON_RESULT_SIZE_AMD, 4))[0]

    def result(self):
        """{name: value}, in the order of the records."""
        data = self.data(gl.PERFMON_RESULT_AMD, self.size())
        names = {(counter.group, counter.id): name for name, counter in self.catalog.items()}
        values = {}
        while data:
            name = names[struct.unpack_from("II", data)]
            layout = struct.Struct(f"=II{self.catalog[name].format}")
            values[name] = layout.unpack_from(data)[2]
            data = data[layout.size:]
        return values


def measure(work, *names):
    """The result of a monitor around `work()`, which must raise no GL error."""
    with Monitor(*names) as monitor:
        work()
    result = monitor.result()
    monitor.delete()
    assert gl.GetError() == gl.NO_ERROR
    return result
