# SPDX-License-Identifier: MIT
command_sources += files(
  'draws.c',
  'frame.c',
  'functions.c',
  'overview.c',
  'pass_counters.c',
  'passes.c',
  'program_source.c',
  'report.c',
  'stutters.c',
)

subdir('page')
