# SPDX-License-Identifier: MIT
add_languages('cpp', native: false)

# The tests need optimised code with lines, whatever kind of build this is.
as_released = unsanitized + ['optimization=2', 'debug=true', 'b_lto=false', 'b_coverage=false']

foreach name, flag : {'hitches': '-fomit-frame-pointer', 'hitches-fp': '-fno-omit-frame-pointer'}
  executable(
    name, 'hitches.c', 'world.cpp', on_glx, linked,
    include_directories: client_includes,
    c_args: [flag, '-DUSE_GLX'],
    cpp_args: flag,
    dependencies: [client_libraries['gl'], client_libraries['x11'], threads],
    override_options: as_released,
  )
endforeach

executable(
  'odd-callers', 'odd_callers.c', on_glx, linked,
  include_directories: client_includes,
  # A fortified longjmp() refuses to change stacks.
  c_args: ['-DUSE_GLX', '-U_FORTIFY_SOURCE'],
  dependencies: [client_libraries['gl'], client_libraries['x11']],
  override_options: as_released,
)

foreach name : ['first', 'other']
  foreach suffix, build_id : {'': 'sha1', '-anonymous': 'none'}
    shared_module(
      name + suffix, 'plugin.c',
      c_args: '-DWORKER=@0@_worker'.format(name),
      link_args: '-Wl,--build-id=' + build_id,
      override_options: as_released,
    )
  endforeach
endforeach

shared_module(
  'call-ends', 'call_ends.c', include_directories: includes, override_options: unsanitized,
)

executable('refuse-perf', 'refuse_perf.c', override_options: unsanitized)
