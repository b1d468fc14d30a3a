# SPDX-License-Identifier: MIT
"""One call of each clEnqueue* function that has a wait list and an event."""

import ctypes as c
from collections import namedtuple

from opencl.cl import cl, create, words
from support.gl import array

Call = namedtuple("Call", "function name arguments details")

NATIVE_KERNEL = c.CFUNCTYPE(None, c.c_void_p)(lambda _: None)
HOST = c.create_string_buffer(4096)


def calls(device):
    """Yields calls for the caller to make. A map gets its result sent back."""
    buffer, other = device.buffer, device.create_buffer()
    rgba8 = array(c.c_uint, [cl.RGBA, cl.UNSIGNED_INT8])
    image, other_image = (
        create(cl.CreateImage2D, device.context, cl.MEM_READ_WRITE, rgba8, 16, 16, 0, None)
        for _ in range(2))
    shared, other_shared = device.shared_memory(), device.shared_memory()
    zero, region = words(0, 0, 0), words(8, 3, 1)
    rectangle = (zero, zero, region, 16, 0, 16, 0)

    def call(function, command_type, size, *arguments):
        details = {"bytes": size} if size else {}
        return Call(function, f"CL_COMMAND_{command_type}", arguments, details)

    yield Call("NDRangeKernel", "number",
               (device.kernel("number"), 2, None, words(8, 6), words(4, 2)),
               {"global_x": 8, "global_y": 6, "local_x": 4, "local_y": 2})
    yield Call("NDRangeKernel", "nothing",
               (device.kernel("nothing"), 3, None, words(1, 1, 5), None),
               {"global_x": 1, "global_y": 1, "global_z": 5})
    yield Call("Task", "nothing", (device.kernel("nothing"),), {})
    yield call("NativeKernel", "NATIVE_KERNEL", 0, NATIVE_KERNEL, HOST, 8, 0, None, None)
    yield call("WriteBuffer", "WRITE_BUFFER", 100, buffer, cl.TRUE, 4, 100, HOST)
    yield call("ReadBuffer", "READ_BUFFER", 101, buffer, cl.FALSE, 4, 101, HOST)
    yield call("CopyBuffer", "COPY_BUFFER", 102, buffer, other, 1, 2, 102)
    yield call("FillBuffer", "FILL_BUFFER", 104, buffer, HOST, 4, 8, 104)
    yield call("WriteBufferRect", "WRITE_BUFFER_RECT", 24, buffer, cl.FALSE, *rectangle, HOST)
    yield call("ReadBufferRect", "READ_BUFFER_RECT", 24, buffer, cl.TRUE, *rectangle, HOST)
    yield call("CopyBufferRect", "COPY_BUFFER_RECT", 24, buffer, other, *rectangle)
    yield call("WriteImage", "WRITE_IMAGE", 96, image, cl.TRUE, zero, region, 0, 0, HOST)
    yield call("ReadImage", "READ_IMAGE", 96, image, cl.TRUE, zero, region, 0, 0, HOST)
    yield call("CopyImage", "COPY_IMAGE", 96, image, other_image, zero, zero, region)
    yield call("FillImage", "FILL_IMAGE", 96, image, HOST, zero, region)
    yield call("CopyImageToBuffer", "COPY_IMAGE_TO_BUFFER", 96, image, buffer, zero, region, 0)
    yield call("CopyBufferToImage", "COPY_BUFFER_TO_IMAGE", 96, buffer, image, 0, zero, region)
    mapped = yield call("MapBuffer", "MAP_BUFFER", 64, buffer, cl.TRUE, cl.MAP_READ, 0, 64)
    yield call("UnmapMemObject", "UNMAP_MEM_OBJECT", 0, buffer, mapped)
    yield call("MapImage", "MAP_IMAGE", 96, image, cl.TRUE, cl.MAP_READ, zero, region, words(0),
               words(0))
    yield call("MigrateMemObjects", "MIGRATE_MEM_OBJECTS", 0, 1, words(buffer), 0)
    yield call("SVMMemFill", "SVM_MEMFILL", 32, shared, HOST, 4, 32)
    yield call("SVMMemcpy", "SVM_MEMCPY", 33, cl.FALSE, other_shared, shared, 33)
    yield call("SVMMap", "SVM_MAP", 34, cl.FALSE, cl.MAP_READ, shared, 34)
    yield call("SVMUnmap", "SVM_UNMAP", 0, shared)
    yield call("SVMMigrateMem", "SVM_MIGRATE_MEM", 0, 1, words(shared), None, 0)
    yield call("SVMFree", "SVM_FREE", 0, 1, words(other_shared), None, None)
    yield call("MarkerWithWaitList", "MARKER", 0)
    yield call("BarrierWithWaitList", "BARRIER", 0)
    for verb in ("Acquire", "Release"):
        yield call(f"{verb}GLObjects", f"{verb.upper()}_GL_OBJECTS", 0, 0, None)
        yield call(f"{verb}EGLObjectsKHR", f"{verb.upper()}_EGL_OBJECTS_KHR", 0, 0, None)


def enqueue_all(device, queue, keep_events):
    """Yields each call once it is made, with its event or None."""
    script, result = calls(device), None
    while True:
        try:
            call = script.send(result)
        except StopIteration:
            return
        event = words(0) if keep_events else None
        is_map = call.function.startswith("Map")
        result = getattr(cl, f"Enqueue{call.function}")(
            queue, *call.arguments, 0, None, event, *[None] * is_map)
        assert result if is_map else result == cl.SUCCESS, (call.function, result)
        yield call, event and event[0]
