# SPDX-License-Identifier: MIT
# These stand for other people's programs and drivers, which have no sanitizer.
unsanitized = ['b_sanitize=none']

client_libraries = {}
foreach name : [
  'egl', 'epoxy', 'gl', 'glesv2', 'glew', 'glfw3', 'glx', 'opengl', 'osmesa', 'sdl2',
  'wayland-egl', 'x11',
]
  client_libraries += {
    name: dependency(name, required: get_option('tests'), disabler: true, include_type: 'system'),
  }
endforeach

# The benchmark's program is a client too.
client_includes = include_directories('program')
client_gl = files('program/gl.c')
on_egl = files('program/window_egl.c', 'program/platform_surfaceless.c')
on_wayland = files('program/window_egl.c', 'program/platform_wayland.c')
on_glx = files('program/window_glx.c')
linked = files('program/loader_linked.c')
dlopened = files('program/loader_dlopen.c')

client_body = static_library(
  'client-body', 'program/client.c', client_gl,
  dependencies: gl_headers,
  override_options: unsanitized,
)

# name: [set-up, libraries, flags]
clients = {
  'libgl': [on_glx + linked, ['gl', 'x11'], ['-DUSE_GLX']],
  'libopengl-glx': [on_glx + linked, ['opengl', 'glx', 'x11'], ['-DUSE_GLX']],
  'libopengl-egl': [on_egl + linked, ['opengl', 'egl'], []],
  'libglesv2': [on_egl + linked, ['glesv2', 'egl'], ['-DUSE_GLES']],
  'wayland': [on_wayland + linked, ['glesv2', 'egl', 'wayland-egl'], ['-DUSE_GLES']],
  'dlopen-glx': [on_glx + dlopened, ['x11'], ['-DUSE_GLX']],
  'dlopen-glx-global': [on_glx + dlopened, ['x11'], ['-DUSE_GLX', '-DUSE_GLOBAL']],
  'dlopen-egl': [on_egl + dlopened, [], []],
  'dlopen-egl-global': [on_egl + dlopened, [], ['-DUSE_GLOBAL']],
  'asan-glx': [on_glx + linked, ['gl', 'x11'], ['-DUSE_GLX', '-fsanitize=address']],
  'asan-egl': [on_egl + linked, ['opengl', 'egl'], ['-fsanitize=address']],
  'epoxy': [on_glx + files('program/loader_epoxy.c'), ['epoxy', 'x11'], []],
  'glew': [on_glx + files('program/loader_glew.c'), ['glew', 'gl', 'x11'], []],
  'glfw': ['program/toolkit_glfw.c', ['glfw3'], []],
  'sdl2': ['program/toolkit_sdl2.c', ['sdl2'], []],
  'osmesa': ['program/toolkit_osmesa.c', ['osmesa'], []],
}
foreach name, client : clients
  libraries = gl_headers
  foreach library : client[1]
    libraries += client_libraries[library]
  endforeach
  executable(
    name, client[0],
    c_args: client[2],
    link_args: client[2],
    link_whole: client_body,
    dependencies: libraries,
    override_options: unsanitized,
  )
endforeach

glx_headers = client_libraries['glx'].partial_dependency(compile_args: true, includes: true)

# name: [source, headers, flags]
mocks = {
  'EGL_standalone': ['mocks/standalone_vendor.c', [], []],
  'EGL_tiler': ['mocks/tiler_vendor.c', [], []],
  'EGL_wrapper': ['mocks/wrapper_vendor.c', [], []],
  'GLX_wrapper': ['mocks/wrapper_vendor.c', glx_headers, ['-DUSE_GLX']],
  'hoarder': ['mocks/hoarder.c', [], []],
  'auditor': ['mocks/auditor.c', [], []],
}
shared_library('hoarder-at-base', 'mocks/hoarder.c', link_args: '-Wl,-Ttext-segment=0x400000')
foreach name, mock : mocks
  shared_library(
    name, mock[0],
    soversion: 0,
    dependencies: [gl_headers, mock[1]],
    c_args: mock[2],
    override_options: unsanitized,
  )
endforeach
