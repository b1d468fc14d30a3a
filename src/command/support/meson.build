# SPDX-License-Identifier: MIT
command_sources += files(
  'fail.c',
  'headless.c',
  'json.c',
  'utf8.c',
)
