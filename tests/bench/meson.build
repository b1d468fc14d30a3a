# SPDX-License-Identifier: MIT
if cc.has_header('valgrind/callgrind.h', required: get_option('tests'))
  executable(
    'loop',
    files('program/calls.c', 'program/floors.c', 'program/loop.c', 'program/monitors.c'),
    client_gl, on_egl, linked,
    include_directories: [client_includes, includes],
    dependencies: [client_libraries['opengl'], client_libraries['egl']],
    override_options: unsanitized,
  )
endif

shared_module('count-allocations', 'program/count_allocations.c', override_options: unsanitized)

foreach num_counters : ['1', '16000']
  shared_module(
    'plugin-' + num_counters, 'program/plugin.c',
    c_args: '-DNUM_COUNTERS=' + num_counters,
    include_directories: includes,
    override_options: unsanitized,
  )
endforeach
