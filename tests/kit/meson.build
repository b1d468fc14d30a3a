# SPDX-License-Identifier: MIT
shared_module('quirky', 'quirky.c', name_prefix: '', dependencies: [public_headers, threads])

shared_module(
  'fixed', 'fixed.c',
  custom_target(
    input: 'fixed.xml',
    output: ['fixed_counters.h', 'fixed_counters.c'],
    command: [glperfmon_gen, 'counters', '@INPUT@', '-o', '@OUTDIR@'],
    depend_files: generator_files,
  ),
  name_prefix: '',
  dependencies: public_headers,
)
