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
    'core/inputs.c',
    'core/monitor.c',
    'core/pattern.c',
    'core/plan.c',
    'core/selection.c',
    'core/source.c',
    'core/value.c',
    'frontend/context.c',
    'frontend/enumerate.c',
    'frontend/monitors.c',
    'util/array.c',
    'util/log.c',
    'util/proc_file.c',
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

span_sources = files(
  'capture/collectors.c',
  'capture/session.c',
  'capture/spans.c',
  'capture/stream.c',
  'util/atom.c',
  'util/fast_clock.c',
  'util/per_thread.c',
)

layer_sources = span_sources + files(
  'capture/capture.c',
  'capture/choice.c',
  'capture/columns.c',
  'capture/series.c',
  'layer/context.c',
  'layer/egl.c',
  'layer/errors.c',
  'layer/extensions.c',
  'layer/host.c',
  'layer/programs.c',
  'layer/tracking.c',
  'layer/transfers.c',
  'layer/vendor.c',
) + [hooks[2], hooks[3], hooks[4], hooks[5], hooks[6]]
if glx.found()
  layer_sources += [files('layer/glx.c'), hooks[1]]
endif

# name: sources. Each becomes libglperfmon-NAME.so, which calls the layer as layer/entry.h says.
entry_libraries = {}
if with_itt
  subdir('itt')
endif
if with_opencl
  subdir('opencl')
endif

liblayer = static_library(
  'layer', layer_sources, generated_headers,
  include_directories: includes,
  dependencies: [gl_headers, glx.partial_dependency(compile_args: true, includes: true), threads],
)

layer_internals = declare_dependency(
  sources: generated_headers,
  include_directories: includes,
  link_with: [liblayer, libfrontend],
  dependencies: gl_headers,
)

layer_symbols = meson.current_source_dir() / 'layer/layer.sym'
audit_sources = files('audit/audit.c', 'audit/libc.c', 'audit/static_tls.c')

tool_sources = files('tool/export_events.c', 'tool/export_spans.c', 'util/fail.c', 'util/utf8.c')
subdir('analysis')
subdir('recording')
subdir('tool')
