# SPDX-License-Identifier: MIT
"""Random programs, with monitors begun and ended anywhere in them.

The monitors must count the known draws exactly, and the program must see what it sees alone.
"""

import ctypes as c
import random

import pytest

from support import perfmon, scene
from support.client import call
from support.contexts import SIZE, current_context
from support.gl import array, gl

COUNTERS = ("samples-passed", "primitives-generated", "ia-vertices", "ia-primitives")
TARGETS = (
    "SAMPLES_PASSED", "SAMPLES_PASSED", "ANY_SAMPLES_PASSED", "ANY_SAMPLES_PASSED_CONSERVATIVE",
    "PRIMITIVES_GENERATED", "VERTICES_SUBMITTED", "TIME_ELAPSED",
)


class Program:
    """Uses queries in every way, rightly and wrongly, and logs all that it is told."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.totals = dict.fromkeys(COUNTERS, 0)
        self.log = []
        self.names = []
        self.timers = set()
        self.buffer = gl.gen(gl.GenBuffers)
        gl.BindBuffer(gl.COPY_READ_BUFFER, self.buffer)
        gl.BufferStorage(gl.COPY_READ_BUFFER, 16, None, 0)

    def any_name(self):
        if self.names and self.random.random() < 0.9:
            return self.random.choice(self.names)
        return self.random.randrange(40)

    def any_target(self):
        return getattr(gl, self.random.choice(TARGETS))

    def draw(self):
        triangles, width = self.random.randint(1, 4), self.random.choice([0, 0, 1, 5])
        scene.draw(triangles, width, 2)
        return dict(zip(COUNTERS, (triangles * width * 2, triangles, 3 * triangles, triangles)))

    def count(self, work):
        for name, amount in work.items():
            self.totals[name] += amount

    def do_draw(self):
        self.count(self.draw())

    def do_generate(self):
        names = (c.c_uint * 2)()
        if self.random.random() < 0.8:
            gl.GenQueries(2, names)
        else:
            gl.CreateQueries(gl.SAMPLES_PASSED, 2, names)
        self.names = [*self.names[-4:], *names]
        return list(names)

    def do_delete(self):
        name = self.any_name()
        gl.delete(gl.DeleteQueries, name)
        self.timers.discard(name)

    def do_begin(self):
        target, name = self.any_target(), self.any_name()
        if target == gl.TIME_ELAPSED:
            self.timers.add(name)
        if self.random.random() < 0.8:
            gl.BeginQuery(target, name)
        else:
            gl.BeginQueryIndexed(target, 0, name)

    def do_end(self):
        gl.EndQuery(self.any_target())

    def do_ask(self):
        name = self.any_name()
        return (
            gl.IsQuery(name),
            gl.get(gl.GetQueryiv, self.any_target(), gl.CURRENT_QUERY, initial=-1),
            gl.get(gl.GetQueryObjectiv, name, gl.QUERY_TARGET, initial=-1),
        )

    def do_read(self):
        name = self.any_name()
        getter, c_type = self.random.choice(
            [(gl.GetQueryObjectuiv, c.c_uint), (gl.GetQueryObjecti64v, c.c_int64)])
        values = [gl.get(getter, name, what, type=c_type, initial=77) for what in
                  (gl.QUERY_RESULT, gl.QUERY_RESULT_AVAILABLE, gl.QUERY_RESULT_NO_WAIT)]
        return None if name in self.timers else values

    def do_read_into_buffer(self):
        name, offset = self.any_name(), self.random.choice([0, 8, 8, 16])
        if name in self.timers or not gl.IsQuery(name):
            return None
        if self.random.random() < 0.5:
            gl.GetQueryBufferObjectui64v(name, self.buffer, gl.QUERY_RESULT, offset)
        else:
            gl.BindBuffer(gl.QUERY_BUFFER, self.buffer)
            gl.GetQueryObjectuiv(name, gl.QUERY_RESULT, offset)
            gl.BindBuffer(gl.QUERY_BUFFER, 0)
        contents = (c.c_uint * 4)()
        gl.GetNamedBufferSubData(self.buffer, 0, 16, contents)
        return list(contents)

    def do_draw_conditionally(self):
        gl.Scissor(0, 0, SIZE, SIZE)
        gl.Clear(gl.COLOR_BUFFER_BIT)
        mode = self.random.choice([gl.QUERY_WAIT, gl.QUERY_WAIT_INVERTED])
        gl.BeginConditionalRender(self.any_name(), mode)
        error = gl.GetError()
        scene.draw(1, 1, 1)
        gl.EndConditionalRender()

        pixel = (c.c_ubyte * 4)()
        gl.ReadPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
        if pixel[0]:
            self.count(dict(zip(COUNTERS, (1, 1, 3, 1))))
        return error, pixel[0]

    def do_label(self):
        name, text = self.any_name(), c.create_string_buffer(16)
        gl.GetObjectLabel(gl.QUERY, name, len(text), None, text)
        gl.ObjectLabel(gl.QUERY, name, -1, b"query %d" % name)
        return text.value

    def step(self):
        weights = {"draw": 8, "generate": 1, "delete": 1, "begin": 8, "end": 6, "ask": 2, "read": 4,
                   "read_into_buffer": 2, "draw_conditionally": 2, "label": 1}
        [action] = self.random.choices(list(weights), weights.values())
        self.log.append((action, getattr(self, f"do_{action}")(), gl.GetError()))


class Watcher:
    """Begins, ends, polls and checks four monitors."""

    def __init__(self, seed, program):
        self.random = random.Random(-seed)
        self.program = program
        self.monitors = {}
        self.num_checked = 0
        for _ in range(4):
            names = self.random.sample(COUNTERS, self.random.randint(1, 4))
            self.monitors[perfmon.Monitor(*names, "gpu-time")] = ("idle", dict.fromkeys(names))

    def step(self):
        monitor = self.random.choice(list(self.monitors))
        state, values = self.monitors[monitor]
        totals = self.program.totals
        if state == "active":
            self.monitors[monitor.end()] = ("ended", {n: totals[n] - values[n] for n in values})
        elif state == "ended" and self.random.random() < 0.8:
            self.check(monitor, values)
            self.monitors[monitor] = ("idle", values)
        elif self.random.random() < 0.5:
            self.monitors[monitor.begin()] = ("active", {name: totals[name] for name in values})

    def check(self, monitor, expected):
        gl.BindBuffer(gl.QUERY_BUFFER, self.random.choice([0, self.program.buffer]))
        result = monitor.result()
        gl.BindBuffer(gl.QUERY_BUFFER, 0)
        del result["gpu-time"]
        assert result == expected
        self.num_checked += 1


def run_programs(api, seeds, watched):
    logs = []
    for seed in seeds:
        context = current_context(api)
        scene.prepare()
        program = Program(seed)
        gl.ClearNamedBufferData(program.buffer, gl.R8, gl.RED, gl.BYTE, array(c.c_byte, [0]))
        watcher = watched and Watcher(seed, program)
        for step in range(700):
            program.step()
            if watcher and step > seed % 3 * 40 and watcher.random.random() < 0.4:
                watcher.step()
        assert not watcher or watcher.num_checked > 10
        logs.append(program.log)
        # llvmpipe corrupts its heap if a context is destroyed with a query active.
        for target in TARGETS:
            gl.EndQuery(getattr(gl, target))
        context.release()
        context.destroy()
    return logs


@pytest.mark.parametrize("first_seed, api, env", [
    (100, "compat", {}),
    (200, "core", {}),
    (300, "compat", {"mesa_glthread": "true"}),
    (400, "core", {"mesa_glthread": "true"}),
    (500, "compat", {"force_gl_names_reuse": "true"}),
    (600, "core", {"force_gl_names_reuse": "true"}),
])
def test_monitors_are_exact_and_the_program_cannot_tell(first_seed, api, env):
    seeds = list(range(first_seed, first_seed + 6))
    plain = call(run_programs, api, seeds, False, env=env, under=())
    watched = call(run_programs, api, seeds, True, env=env)

    for seed, expected, seen in zip(seeds, plain, watched):
        assert seen == expected, f"seed {seed}"
