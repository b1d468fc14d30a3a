# SPDX-License-Identifier: MIT
executable('monitor', 'monitor.c', dependencies: [dependency('egl'), dependency('opengl')])

# backend/ and embed/ are projects of their own. Built here too, they meet our warnings and linters.
if get_option('tests').allowed()
  shared_module(
    'rusage', 'backend/readers.c', 'backend/rusage.c',
    custom_target(
      input: 'backend/rusage.xml',
      output: ['rusage_counters.h', 'rusage_counters.c'],
      command: [glperfmon_gen, 'counters', '@INPUT@', '-o', '@OUTDIR@'],
      depend_files: generator_files,
    ),
    dependencies: public_headers,
  )
  executable('embedded', 'embed/embed.c', dependencies: [frontends['shared'], dependency('osmesa')])
endif
