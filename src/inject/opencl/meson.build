# SPDX-License-Identifier: MIT
layer_sources += [counter_tables['opencl'][0]] + files(
  'device_clock.c',
  'enqueue.c',
  'events.c',
  'layer.c',
  'outcome.c',
  'pending.c',
  'placements.c',
  'queues.c',
  'timeline.c',
)
layer_sources += custom_target(
  input: xml / 'api/opencl.xml',
  output: 'hooks_opencl.c',
  command: [glperfmon_gen, 'opencl', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
)
entry_libraries += {'opencl': files('entry.c')}
