# SPDX-License-Identifier: MIT
dygraphs = '/usr/share/javascript/dygraphs/dygraph.min.js'
dygraphs_licence = '/usr/share/doc/libjs-dygraphs/copyright'
html = get_option('html').require(
  fs.is_file(dygraphs),
  error_message: dygraphs + ' is missing; Debian has it in libjs-dygraphs',
)

command_sources += configure_file(
  output: 'page_config.h',
  configuration: {'HAVE_HTML': html.allowed().to_int()},
)

if html.allowed()
  # The script names its licence itself, for systems that leave out documentation.
  licence = fs.is_file(dygraphs_licence) ? ['--licence', files(dygraphs_licence)] : []
  command_sources += files('../html.c')
  command_sources += custom_target(
    output: 'page.c',
    command: [
      python, files('embed.py'), '--output', '@OUTPUT@', '--html', files('page.html'),
      '--style', files('page.css'), '--library', files(dygraphs), licence,
      '--scripts', files('format.js', 'table.js', 'charts.js', 'frame.js', 'page.js'),
    ],
  )
endif
