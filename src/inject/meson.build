# SPDX-License-Identifier: MIT
layer_sources = []
subdir('audit')
subdir('capture')
subdir('gl')

# name: sources. Each becomes libglperfmon-NAME.so, which calls the layer as entry.h says.
entry_libraries = {}
if with_itt
  subdir('itt')
endif
if with_opencl
  subdir('opencl')
endif

# capture/callers.c says why.
unwinder = declare_dependency(link_args: ['-static-libgcc', '-Wl,--wrap=_Unwind_Find_FDE'])

liblayer = static_library(
  'layer', layer_sources, generated_headers,
  include_directories: includes,
  dependencies: [
    gl_headers, glx.partial_dependency(compile_args: true, includes: true), threads, unwinder,
  ],
)

layer_internals = declare_dependency(
  sources: generated_headers,
  include_directories: includes,
  link_with: [liblayer, libfrontend],
  dependencies: gl_headers,
)

layer_symbols = meson.current_source_dir() / 'layer.sym'
