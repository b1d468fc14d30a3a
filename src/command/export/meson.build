# SPDX-License-Identifier: MIT
command_sources += files(
  'csv.c',
  'events.c',
  'export.c',
  'spans.c',
  'trace.c',
)
