# SPDX-License-Identifier: MIT
command_sources += files(
  'overview.c',
  'passes.c',
  'report.c',
  'stutters.c',
)

subdir('page')
