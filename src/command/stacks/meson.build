# SPDX-License-Identifier: MIT
command_sources += files(
  'address_space.c',
  'debug_file.c',
  'demangle.c',
  'frame_pointer.c',
  'module.c',
  'names.c',
  'pace.c',
  'running.c',
  'site_names.c',
  'sleeping.c',
  'stacks.c',
  'thread.c',
  'unwind.c',
  'wait.c',
  'watcher.c',
)
