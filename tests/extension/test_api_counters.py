# SPDX-License-Identifier: MIT
"""Exact counts of known GL calls."""

import ctypes as c
import time

import pytest

from support import perfmon, scene
from support.client import in_client
from support.contexts import INT, P, current_context, egl, ints
from support.gl import array, gl
from support.perfmon import Monitor

DATA = c.create_string_buffer(1 << 16)


def counted(work, times=False):
    """The api counts, or the names of the api times, that are not 0."""
    names = [name for name in perfmon.names_in("api") if name.endswith("-time") == times]
    result = {name: value for name, value in perfmon.measure(work, *names).items() if value}
    return list(result) if times else result


def prepare(api="compat"):
    context = current_context(api)
    scene.prepare()
    gl.BindTexture(gl.TEXTURE_2D, gl.gen(gl.GenTextures))
    return context


def begin_end(inside=lambda: None):
    gl.Begin(gl.POINTS)
    inside()
    gl.End()


@in_client
def test_each_form_of_draw_counts_once():
    prepare()
    gl.NewList(1, gl.COMPILE)
    gl.Vertex2f(0, 0)
    gl.EndList()
    indices = array(c.c_ubyte, [0, 1, 2])

    for draw in (
        scene.draw, begin_end, lambda: begin_end(lambda: gl.CallList(1)),
        lambda: gl.DrawArraysEXT(gl.POINTS, 0, 1),
        lambda: gl.DrawArraysInstancedARB(gl.POINTS, 0, 1, 9),
        lambda: gl.DrawRangeElementsBaseVertex(gl.POINTS, 0, 2, 3, gl.UNSIGNED_BYTE, indices, 0),
        lambda: gl.MultiDrawArrays(gl.POINTS, ints(0, 1), ints(1, 1), 2),
        lambda: gl.CallList(2), lambda: gl.CallLists(3, gl.INT, ints(2, 2, 2)),
        lambda: gl.Rectf(0, 0, 1, 1), lambda: gl.DrawPixels(1, 1, gl.RGBA, gl.BYTE, DATA),
        lambda: gl.Bitmap(1, 1, 0, 0, 0, 0, DATA), lambda: gl.CopyPixels(0, 0, 1, 1, gl.COLOR),
        lambda: gl.EvalMesh1(gl.LINE, 0, 1), lambda: gl.EvalMesh2(gl.FILL, 0, 1, 0, 1),
    ):
        assert counted(draw) == {"draw-calls": 1}
    assert counted(lambda: gl.DrawBuffer(gl.NONE)) == {}


@in_client
def test_commands_count_only_when_a_display_list_also_runs_them():
    prepare()

    def compile_list(name, mode):
        gl.NewList(name, mode)
        scene.draw()
        begin_end()
        gl.CallList(9)
        gl.Clear(0)
        gl.BindTexture(gl.TEXTURE_2D, 0)
        gl.UseProgram(0)
        gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
        gl.EndList()

    everything = {"draw-calls": 3, "clears": 1, "program-binds": 1, "texture-binds": 1,
                  "framebuffer-binds": 1}
    assert counted(lambda: compile_list(1, gl.COMPILE)) == {"framebuffer-binds": 1}
    assert counted(lambda: compile_list(2, gl.COMPILE_AND_EXECUTE)) == everything
    assert counted(lambda: (compile_list(0, gl.COMPILE), gl.GetError())) == everything


@in_client
def test_shaders_programs_and_direct_state_access():
    prepare("core")
    source = array(c.c_char_p, [b"#version 330\n#extension GL_ARB_compute_shader : require\n"
                                b"layout(local_size_x = 1) in; void main() {}"])

    def compute():
        gl.UseProgram(gl.CreateShaderProgramv(gl.COMPUTE_SHADER, 1, source))
        gl.DispatchCompute(1, 1, 1)

    assert counted(scene.flat_program) == {"shader-compiles": 2, "program-links": 1}
    assert counted(compute) == {
        "shader-compiles": 1, "program-links": 1, "program-binds": 1, "compute-calls": 1}
    assert counted(lambda: gl.ClearNamedFramebufferfv(0, gl.COLOR, 0, DATA)) == {"clears": 1}
    assert counted(lambda: (gl.BindTextureUnit(0, 0), gl.BindTextures(0, 3, None))) == {
        "texture-binds": 2}


@in_client
def test_buffer_bytes():
    prepare("core")
    buffer = gl.get(gl.GetIntegerv, gl.ARRAY_BUFFER_BINDING)

    assert counted(lambda: gl.BufferData(gl.ARRAY_BUFFER, 999, None, gl.STATIC_DRAW)) == {}
    for upload, size in [
        (lambda: gl.BufferData(gl.ARRAY_BUFFER, 500, DATA, gl.STATIC_DRAW), 500),
        (lambda: gl.BufferSubDataARB(gl.ARRAY_BUFFER, 100, 30, DATA), 30),
        (lambda: gl.NamedBufferSubData(buffer, 1, 7, DATA), 7),
        (lambda: gl.NamedBufferStorage(buffer, 64, DATA, 0), 64),
    ]:
        assert counted(upload) == {"buffer-upload-bytes": size}
    assert counted(lambda: gl.GetNamedBufferSubData(buffer, 4, 12, DATA)) == {"readback-bytes": 12}
    assert counted(lambda: (gl.BufferSubData(gl.ARRAY_BUFFER, 0, -5, DATA), gl.GetError())) == {}


def tex_image(internal, format, type, pixels=DATA, target=None):
    return lambda: gl.TexImage2D(target or gl.TEXTURE_2D, 0, internal, 5, 3, 0, format, type,
                                 pixels)


@in_client
def test_texture_bytes_follow_format_and_type():
    prepare()

    for internal, format, type, pixel_size in [
        (gl.RGB8, gl.RGB, gl.UNSIGNED_BYTE, 3), (gl.RGBA32F, gl.BGRA, gl.FLOAT, 16),
        (gl.RG16F, gl.RG, gl.HALF_FLOAT, 4), (gl.RGB, gl.RGB, gl.UNSIGNED_SHORT_5_6_5, 2),
        (gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, 4), (gl.ALPHA, gl.LUMINANCE_ALPHA, gl.BYTE, 2),
        (gl.DEPTH32F_STENCIL8, gl.DEPTH_STENCIL, gl.FLOAT_32_UNSIGNED_INT_24_8_REV, 8),
    ]:
        assert counted(tex_image(internal, format, type)) == {
            "texture-upload-bytes": 15 * pixel_size}
        assert counted(lambda: gl.GetTexImage(gl.TEXTURE_2D, 0, format, type, DATA)) == {
            "readback-bytes": 15 * pixel_size}


@pytest.mark.parametrize("api", ["compat", "es3"])
@in_client
def test_null_pixels_allocate_unless_a_pixel_buffer_is_bound(api):
    prepare(api)
    upload = tex_image(gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels=None)
    assert counted(upload) == {}

    gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.gen(gl.GenBuffers))
    gl.BufferData(gl.PIXEL_UNPACK_BUFFER, 100, None, gl.STATIC_DRAW)
    assert counted(upload) == {"texture-upload-bytes": 60}


@in_client
def test_proxies_layers_faces_and_compressed_blocks():
    prepare()
    flat, dxt1 = gl.get(gl.GetIntegerv, gl.TEXTURE_BINDING_2D), gl.COMPRESSED_RGB_S3TC_DXT1_EXT
    rgba = (gl.RGBA, gl.UNSIGNED_BYTE)
    cube = gl.get(gl.CreateTextures, gl.TEXTURE_CUBE_MAP, 1)
    gl.TextureStorage2D(cube, 1, gl.RGBA8, 4, 4)

    assert counted(tex_image(gl.RGBA, *rgba, target=gl.PROXY_TEXTURE_2D)) == {}
    for upload, size in [
        (lambda: gl.TextureSubImage3D(cube, 0, 0, 0, 1, 2, 2, 3, *rgba, DATA), 48),
        (lambda: gl.CompressedTexImage2D(gl.TEXTURE_2D, 0, dxt1, 16, 8, 0, 64, DATA), 64),
    ]:
        assert counted(upload) == {"texture-upload-bytes": size}
    for read, size in [
        (lambda: gl.ReadPixels(0, 0, 7, 2, *rgba, DATA), 56),
        (lambda: gl.GetTextureImage(cube, 0, *rgba, len(DATA), DATA), 384),
        (lambda: gl.GetTextureImageEXT(flat, gl.TEXTURE_2D, 0, *rgba, DATA), 512),
        (lambda: gl.GetMultiTexImageEXT(gl.TEXTURE0, gl.TEXTURE_2D, 0, *rgba, DATA), 512),
        (lambda: gl.GetCompressedTexImage(gl.TEXTURE_2D, 0, DATA), 64),
        (lambda: gl.GetCompressedTextureSubImage(flat, 0, 4, 0, 0, 8, 4, 1, len(DATA), DATA), 16),
    ]:
        assert counted(read) == {"readback-bytes": size}


@in_client
def test_sizing_a_bad_readback_adds_no_error_of_ours():
    prepare()
    messages = gl.collect_debug_messages()
    with Monitor("readback-bytes") as monitor:
        gl.GetTexImage(gl.TEXTURE_2D, -1, gl.RGBA, gl.BYTE, DATA)

    assert [gl.GetError(), gl.GetError()] == [gl.INVALID_VALUE, gl.NO_ERROR]
    assert (len(messages), monitor.result()) == (1, {"readback-bytes": 0})


@pytest.mark.parametrize("platform", ["egl", "glx"])
@in_client
def test_swaps_are_frames(platform):
    context = current_context("compat", platform)
    assert counted(lambda: [context.swap() for _ in range(3)]) == {"frames": 3}
    assert sorted(counted(context.swap, times=True)) == ["driver-wait-time", "swap-time"]

    def clear():
        gl.Clear(gl.COLOR_BUFFER_BIT)

    assert "first-draw-time" in counted(lambda: (context.swap(), clear()), times=True)
    assert "first-draw-time" not in counted(clear, times=True)

    if platform == "egl":
        swap = egl("SwapBuffersWithDamageKHR", INT, P, P, P, INT)
        assert counted(lambda: swap(context.display, context.surface, None, 0)) == {"frames": 1}


@in_client
def test_a_map_that_only_reads_is_a_readback():
    prepare()
    gl.BindBuffer(gl.ARRAY_BUFFER, gl.gen(gl.GenBuffers))
    gl.BufferData(gl.ARRAY_BUFFER, 64, DATA, gl.STREAM_READ)

    for work, name in [
        (lambda: gl.MapBuffer(gl.ARRAY_BUFFER, gl.READ_ONLY), "readback-time"),
        (lambda: gl.MapBuffer(gl.ARRAY_BUFFER, gl.READ_WRITE), "upload-time"),
        (lambda: gl.MapBufferRange(gl.ARRAY_BUFFER, 0, 64, gl.MAP_READ_BIT), "readback-time"),
        (lambda: gl.MapBufferRange(gl.ARRAY_BUFFER, 0, 64, gl.MAP_WRITE_BIT), "upload-time"),
    ]:
        assert counted(work, times=True) == [name]
        assert gl.UnmapBuffer(gl.ARRAY_BUFFER)


@in_client
def test_time_goes_to_the_kind_of_call():
    prepare()
    sync = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)

    for work, names in [
        (scene.draw, []), (scene.flat_program, ["shader-time"]), (gl.Finish, ["gpu-wait-time"]),
        (lambda: gl.ClientWaitSync(sync, 0, 0), ["gpu-wait-time"]),
        (tex_image(gl.RGBA, gl.RGBA, gl.BYTE), ["upload-time"]),
        (lambda: gl.ReadPixels(0, 0, 1, 1, gl.RGBA, gl.BYTE, DATA), ["readback-time"]),
    ]:
        assert counted(work, times=True) == names


@pytest.mark.parametrize("linked_in", ["this context", "a shared context"])
@in_client
def test_only_the_first_draw_with_a_new_program_is_shader_time(linked_in):
    context = prepare()
    if linked_in != "this context":
        current_context(share=context)
    program = scene.flat_program(salt=5)
    gl.Finish()
    context.make_current()
    assert counted(scene.draw, times=True) == []

    gl.UseProgram(program)
    with Monitor("shader-time") as monitor:
        started = time.monotonic_ns()
        scene.draw()
        took = time.monotonic_ns() - started
    assert 0 < monitor.result()["shader-time"] <= took

    gl.UseProgram(program)
    assert counted(scene.draw, times=True) == []
    gl.LinkProgram(program)
    assert counted(scene.draw, times=True) == ["shader-time"]
