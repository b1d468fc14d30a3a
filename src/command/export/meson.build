# SPDX-License-Identifier: MIT
command_sources += files(
  'csv.c',
  'events.c',
  'export.c',
  'folded.c',
  'spans.c',
  'trace.c',
)
