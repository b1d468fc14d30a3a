# SPDX-License-Identifier: MIT
command_sources += files(
  'launch.c',
  'recorder.c',
  'selection.c',
)
