# SPDX-License-Identifier: MIT
curses = dependency('ncursesw', required: get_option('top'))

command_sources += files('top.c')
command_sources += configure_file(
  output: 'top_config.h',
  configuration: {'HAVE_TOP': curses.found().to_int()},
)
if curses.found()
  command_sources += files('follow.c', 'latest.c', 'screen.c')
endif
