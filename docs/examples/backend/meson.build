# SPDX-License-Identifier: MIT
project('rusage', 'c', meson_version: '>= 1.0', default_options: ['warning_level=1'])

glperfmon = dependency('glperfmon')
# pkg-config escapes the spaces in a path.
glperfmon_gen = find_program(glperfmon.get_variable('glperfmon_gen').replace('\\ ', ' '))

counters = custom_target(
  input: 'rusage.xml',
  output: ['rusage_counters.h', 'rusage_counters.c'],
  command: [glperfmon_gen, 'counters', '@INPUT@', '-o', '@OUTDIR@'],
)

shared_module(
  'rusage', 'readers.c', 'rusage.c', counters,
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  # A plug-in links nothing of glperfmon's.
  dependencies: glperfmon.partial_dependency(compile_args: true, includes: true),
)
