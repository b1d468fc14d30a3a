# SPDX-License-Identifier: MIT
command_sources += files(
  'file.c',
  'origin.c',
  'quantity.c',
  'span_tables.c',
  'terminal.c',
)
