# SPDX-License-Identifier: MIT
dispatch_code = custom_target(
  input: extension_xml,
  output: ['dispatch.c', 'frontend_entry_points.h'],
  command: [glperfmon_gen, 'dispatch-code', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
)

subdir('backends')

libfrontend = static_library(
  'frontend',
  files(
    'backends/plugin.c',
    'core/catalog.c',
    'core/choice.c',
    'core/inputs.c',
    'core/monitor.c',
    'core/plan.c',
    'core/selection.c',
    'core/source.c',
    'core/turns.c',
    'core/value.c',
    'frontend/context.c',
    'frontend/enumerate.c',
    'frontend/monitors.c',
    'util/array.c',
    'util/log.c',
    'util/pattern.c',
    'util/proc_file.c',
    'util/quirks.c',
    'util/seccomp.c',
    'util/text.c',
  ),
  backend_sources, dispatch_h, dispatch_code,
  c_args: backend_args,
  include_directories: includes,
  dependencies: [gl_headers, backend_dependencies, threads],
  pic: true,
  # objcopy cannot hide the symbols of intermediate code.
  override_options: ['b_lto=false'],
)

frontend_symbols = meson.current_source_dir() / 'frontend/frontend.sym'
shared_frontend = shared_library(
  'glperfmon',
  link_whole: libfrontend,
  # A backend's thread may outlive the last context.
  link_args: ['-Wl,--version-script=' + frontend_symbols, '-Wl,-z,nodelete'],
  link_depends: frontend_symbols,
  version: meson.project_version(),
  install: true,
)

# Visibility means nothing in an archive. Linked into one object first, our internal names can be
# made local, and then cannot clash with the host's.
prelinked = custom_target(
  input: libfrontend,
  output: 'prelinked.o',
  command: [
    cc.cmd_array(), '-r', '-nostdlib', '-Wl,--force-group-allocation', '-Wl,--whole-archive',
    '@INPUT@', '-o', '@OUTPUT@',
  ],
)
localized = custom_target(
  input: prelinked,
  output: 'glperfmon.o',
  command: [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
)
static_frontend = static_library('glperfmon', localized, install: true)

hooks = custom_target(
  input: [
    extension_xml,
    xml / 'api/gl_hooks.xml',
    xml / 'api/glx_hooks.xml',
    xml / 'api/egl_hooks.xml',
  ],
  output: [
    'hooks.h', 'hooks_glx.c', 'hooks_egl.c', 'hooks_gl.c',
    'prototypes_gl.c', 'prototypes_gles1.c', 'prototypes_gles2.c',
  ],
  command: [glperfmon_gen, 'hooks', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
)
generated_headers = [dispatch_h, dispatch_code[1], hooks[0]]

subdir('inject')
subdir('command')
