# SPDX-License-Identifier: MIT
command_sources += files(
  'frame.c',
  'functions.c',
  'overview.c',
  'passes.c',
  'report.c',
  'stutters.c',
)

subdir('page')
