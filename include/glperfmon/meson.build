# SPDX-License-Identifier: MIT
dispatch_h = custom_target(
  input: extension_xml,
  output: 'dispatch.h',
  command: [glperfmon_gen, 'dispatch-header', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
  install: true,
  install_dir: get_option('includedir') / 'glperfmon',
)

install_headers('backend.h', 'frontend.h', subdir: 'glperfmon')
