# SPDX-License-Identifier: MIT
command_sources += files(
  'file.c',
  'origin.c',
  'pace.c',
  'places.c',
  'quantity.c',
  'sentence.c',
  'span_tables.c',
  'terminal.c',
)
