# SPDX-License-Identifier: MIT
layer_sources += [hooks[2], hooks[3], hooks[4], hooks[5], hooks[6]] + files(
  'commands.c',
  'context.c',
  'egl.c',
  'errors.c',
  'extensions.c',
  'host.c',
  'last_results.c',
  'mappings.c',
  'objects.c',
  'program_names.c',
  'programs.c',
  'slow_calls.c',
  'targets.c',
  'tracking.c',
  'transfers.c',
  'vendor.c',
)
if glx.found()
  layer_sources += [files('glx.c', 'x_server.c'), hooks[1]]
endif
