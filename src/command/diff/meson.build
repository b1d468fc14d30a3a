# SPDX-License-Identifier: MIT
command_sources += files(
  'diff.c',
  'json.c',
  'markdown.c',
  'text.c',
  'words.c',
)
