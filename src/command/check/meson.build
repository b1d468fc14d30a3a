# SPDX-License-Identifier: MIT
command_sources += files(
  'check.c',
  'descriptions.c',
  'hardware/hardware.c',
  'hardware/meter.c',
  'hardware/shaders.c',
  'hardware/truths.c',
  'hardware/workloads.c',
  'leaks.c',
  'queries.c',
  'trial.c',
  'watch.c',
)
