# SPDX-License-Identifier: MIT
"""OpenCL through ctypes and the system's loader: `cl.Finish(queue)`, `cl.COMPLETE`."""

import ctypes as c
import functools
import re
from pathlib import Path

from support.gl import array, library

SOURCE = """
kernel void nothing(global uint *out) {}
kernel void number(global uint *out) { out[get_global_id(0)] = get_global_id(0); }
kernel void await_flag(global volatile uint *flag) { flag[1] = 1; while (!flag[0]); }
"""


@functools.cache
def constants():
    pattern = r"#define CL_(\w+) +(?:(-?\d+|0x\w+)|\(1 << (\d+)\))\s"
    return {name: 1 << int(bit) if bit else int(value, 0)
            for name, value, bit in re.findall(pattern, Path("/usr/include/CL/cl.h").read_text())}


class CL:
    """Every number goes as one machine word."""

    def __getattr__(self, name):
        if name in constants():
            return constants()[name]
        function = library("libOpenCL.so.1")[f"cl{name}"]
        if re.match("Create|EnqueueMap|SVMAlloc", name):
            function.restype = c.c_void_p
        return lambda *given: function(*(c.c_ssize_t(x) if isinstance(x, int) else x
                                         for x in given))


cl = CL()


def words(*values):
    return array(c.c_size_t, values) if values else None


def ask(getter, *arguments, size=8):
    """The error, the answer as a number, and its size."""
    value, size_ret = c.create_string_buffer(max(size, 8)), c.c_size_t(99)
    error = getter(*arguments, size, value, c.byref(size_ret))
    return error, int.from_bytes(value.raw, "little"), size_ret.value


def create(creator, *arguments):
    error = c.c_int(1)
    handle = creator(*arguments, c.byref(error))
    assert handle and error.value == cl.SUCCESS, error
    return handle


def stamps(event):
    answers = [ask(cl.GetEventProfilingInfo, event, cl.PROFILING_COMMAND_QUEUED + i)
               for i in range(4)]
    return dict(zip(("queued", "submit", "start", "end"), (answer[1] for answer in answers)))


def status(event):
    return c.c_int(ask(cl.GetEventInfo, event, cl.EVENT_COMMAND_EXECUTION_STATUS)[1]).value


class Device:
    """A context on one of the platform's devices, with a buffer and SOURCE's kernels."""

    def __init__(self, index=0, source=SOURCE):
        platform, devices = words(0), words(0, 0)
        assert cl.GetPlatformIDs(1, platform, None) == cl.SUCCESS
        assert cl.GetDeviceIDs(platform[0], cl.DEVICE_TYPE_ALL, 2, devices, None) == cl.SUCCESS
        self.id = devices[index]
        self.context = create(cl.CreateContext, None, 1, words(self.id), None, None)
        self.buffer = self.create_buffer()
        self.program = create(cl.CreateProgramWithSource, self.context, 1,
                              array(c.c_char_p, [source.encode()]), None)
        assert cl.BuildProgram(self.program, 0, None, None, None, None) == cl.SUCCESS

    def create_buffer(self):
        return create(cl.CreateBuffer, self.context, cl.MEM_READ_WRITE, 4096, None)

    def shared_memory(self):
        flags = cl.MEM_READ_WRITE | cl.MEM_SVM_FINE_GRAIN_BUFFER
        return cl.SVMAlloc(self.context, flags, 4096, 0)

    def queue(self, bits=0):
        return create(cl.CreateCommandQueueWithProperties, self.context, self.id,
                      words(cl.QUEUE_PROPERTIES, bits, 0))

    def user_event(self):
        return create(cl.CreateUserEvent, self.context)

    @functools.cache
    def kernel(self, name):
        kernel = create(cl.CreateKernel, self.program, name.encode())
        assert cl.SetKernelArg(kernel, 0, 8, words(self.buffer)) == cl.SUCCESS
        return kernel

    def run(self, queue, name="nothing", after=(), keep_event=False):
        event = words(0) if keep_event else None
        assert cl.EnqueueNDRangeKernel(queue, self.kernel(name), 1, None, words(1), words(1),
                                       len(after), words(*after), event) == cl.SUCCESS
        return event and event[0]

    def start_long_kernel(self, queue):
        """Returns, once the kernel is running, the function that lets it end."""
        address = self.shared_memory()
        flags = (c.c_uint * 2).from_address(address)
        flags[:] = 0, 0
        cl.SetKernelArgSVMPointer(self.kernel("await_flag"), 0, address)
        self.run(queue, "await_flag")
        while not flags[1]:
            cl.Flush(queue)
        return functools.partial(flags.__setitem__, 0, 1)

    def write(self, queue, size):
        data = c.create_string_buffer(size)
        assert cl.EnqueueWriteBuffer(queue, self.buffer, cl.TRUE, 0, size, data, 0, None, None) == 0
