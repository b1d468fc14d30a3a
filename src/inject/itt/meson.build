# SPDX-License-Identifier: MIT
itt_code = custom_target(
  input: xml / 'api/itt.xml',
  output: ['itt_functions.h', 'itt_functions.c', 'itt_stubs.c'],
  command: [glperfmon_gen, 'itt', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
)

# All that works without the layer's contexts.
itt_sources = [itt_code[0], itt_code[1], counter_tables['itt'][0]] + files(
  'arguments.c',
  'clocks.c',
  'collector.c',
  'control.c',
  'counters.c',
  'flows.c',
  'frames.c',
  'heap.c',
  'marks.c',
  'metadata.c',
  'names.c',
  'numbers.c',
  'spans.c',
  'sync.c',
  'table.c',
  'tasks.c',
  'thread.c',
)

layer_sources += itt_sources + files('boundaries.c')
entry_libraries += {'itt': [files('entry.c'), itt_code[0], itt_code[2]]}
