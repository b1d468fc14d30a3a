# SPDX-License-Identifier: MIT
command_sources += files(
  'descendants.c',
  'entrance.c',
  'environment.c',
  'group_signals.c',
  'launch.c',
  'notices.c',
  'reasons.c',
  'recorder.c',
  'selection.c',
  'stragglers.c',
)
