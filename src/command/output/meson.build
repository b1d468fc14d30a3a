# SPDX-License-Identifier: MIT
command_sources += files(
  'file.c',
  'json.c',
  'quantity.c',
  'span_tables.c',
  'terminal.c',
)
