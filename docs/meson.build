# SPDX-License-Identifier: MIT
custom_target(
  input: counter_xml,
  output: 'counters.md',
  command: [glperfmon_gen, 'reference', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
  install: true,
  install_dir: get_option('datadir') / 'doc/glperfmon',
)

subdir('examples')
