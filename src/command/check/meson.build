# SPDX-License-Identifier: MIT
command_sources += files(
  'check.c',
  'descriptions.c',
  'leaks.c',
  'queries.c',
  'trial.c',
  'watch.c',
)
