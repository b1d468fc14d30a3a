# SPDX-License-Identifier: MIT
if cc.has_header('valgrind/callgrind.h', required: get_option('tests'))
  on_egl_x11 = files('../clients/program/window_egl.c', '../clients/program/platform_x11.c')

  # name: [set-up, libraries, flags]
  loops = {
    'loop': [on_egl, ['opengl', 'egl'], []],
    'loop-glx-1x1': [on_glx, ['gl', 'x11'], ['-DWINDOW_SIZE=1', '-DUSE_GLX']],
    'loop-egl-1x1': [on_egl_x11, ['opengl', 'egl', 'x11'], ['-DWINDOW_SIZE=1']],
  }
  foreach name, loop : loops
    libraries = []
    foreach library : loop[1]
      libraries += client_libraries[library]
    endforeach
    executable(
      name,
      files(
        'program/calls.c',
        'program/floors.c',
        'program/frames.c',
        'program/loop.c',
        'program/monitors.c',
      ),
      client_gl, loop[0], linked,
      c_args: loop[2],
      include_directories: [client_includes, includes],
      dependencies: libraries,
      override_options: unsanitized,
    )
  endforeach
endif

executable(
  'paced', 'program/paced.c', on_egl, linked,
  c_args: '-DWINDOW_SIZE=1',
  include_directories: [client_includes, includes],
  dependencies: [client_libraries['opengl'], client_libraries['egl']],
  override_options: unsanitized,
)

shared_module('count-allocations', 'program/count_allocations.c', override_options: unsanitized)

foreach num_counters : ['1', '16000']
  shared_module(
    'plugin-' + num_counters, 'program/plugin.c',
    c_args: '-DNUM_COUNTERS=' + num_counters,
    include_directories: includes,
    override_options: unsanitized,
  )
endforeach

lttng = dependency('lttng-ust', required: false, disabler: true)
foreach name, tracer : {'itt': [[], []], 'lttng': [lttng, '-DWITH_LTTNG']}
  executable(
    'tasks-' + name, 'program/tasks.c',
    c_args: tracer[1],
    include_directories: [includes, include_directories('program')],
    dependencies: [threads, tracer[0]],
    override_options: unsanitized,
  )
endforeach
