# SPDX-License-Identifier: MIT
command_sources += files(
  'diff.c',
  'json.c',
  'text.c',
)
