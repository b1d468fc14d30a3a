# SPDX-License-Identifier: MIT
manual_folder = get_option('datadir') / 'doc/glperfmon'

custom_target(
  input: counter_xml,
  output: 'counters.md',
  command: [glperfmon_gen, 'reference', '@INPUT@', '-o', '@OUTDIR@'],
  depend_files: generator_files,
  install: true,
  install_dir: manual_folder,
)
install_subdir(
  '.',
  install_dir: manual_folder,
  strip_directory: true,
  exclude_directories: 'man',
  exclude_files: 'meson.build',
)

scdoc = find_program('scdoc', required: get_option('man'))
foreach page : scdoc.found() ? ['glperfmon.1', 'glperfmon-gen.1'] : []
  custom_target(
    input: 'man' / page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach

subdir('examples')
