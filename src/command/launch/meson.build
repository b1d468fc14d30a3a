# SPDX-License-Identifier: MIT
command_sources += files(
  'environment.c',
  'launch.c',
  'notices.c',
  'recorder.c',
  'selection.c',
)
