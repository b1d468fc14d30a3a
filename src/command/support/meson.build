# SPDX-License-Identifier: MIT
command_sources += files(
  'fail.c',
  'headless.c',
  'utf8.c',
)
