# SPDX-License-Identifier: MIT
command_sources = files(
  'list.c',
  'main.c',
  'mark.c',
  'record.c',
  'run.c',
  'stat.c',
  'subcommand.c',
)

subdir('analysis')
subdir('check')
subdir('diff')
subdir('export')
subdir('launch')
subdir('output')
subdir('recording')
subdir('report')
subdir('support')
subdir('top')
if with_stacks
  subdir('stacks')
endif
