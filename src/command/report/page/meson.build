# SPDX-License-Identifier: MIT
# Few distributions package dygraphs, so the folders of `npm install --global` are searched too.
dygraphs_folders = [
  '/usr/share/javascript/dygraphs',
  '/usr/local/lib/node_modules/dygraphs',
  '/usr/lib/node_modules/dygraphs',
]
if get_option('dygraphs') != ''
  dygraphs_folders = [meson.project_source_root() / get_option('dygraphs')]
endif
foreach dygraphs_folder : dygraphs_folders
  dygraphs = dygraphs_folder / 'dist/dygraph.min.js'
  if fs.is_file(dygraphs)
    break
  endif
endforeach

no_dygraphs = (
  'report --html needs dist/dygraph.min.js, which is not in ' + ' or '.join(dygraphs_folders)
  + '. Run "npm install --prefix build-npm dygraphs@2", and configure with'
  + ' -Ddygraphs=build-npm/node_modules/dygraphs.'
)
html = get_option('html').require(fs.is_file(dygraphs), error_message: no_dygraphs)
if get_option('html').allowed() and not html.allowed()
  if get_option('dygraphs') != ''
    error(no_dygraphs)
  endif
  warning(no_dygraphs)
endif

zlib = dependency('zlib', required: html.allowed())

command_sources += configure_file(
  output: 'page_config.h',
  configuration: {'HAVE_HTML': html.allowed().to_int()},
)

if html.allowed()
  # The script names its licence itself, for systems that leave out documentation.
  licence = []
  foreach path : ['/usr/share/doc/libjs-dygraphs/copyright', dygraphs_folder / 'LICENSE.txt']
    if fs.is_file(path)
      licence = ['--licence', files(path)]
    endif
  endforeach
  command_sources += files('html.c', 'series.c')
  scripts = files(
    'format.js', 'table.js', 'series.js', 'chart.js', 'guides.js', 'timeline.js', 'frame.js',
    'rankings.js', 'report.js', 'diff.js', 'page.js',
  )
  command_sources += custom_target(
    output: 'page.c',
    command: [
      python, files('embed.py'), '--output', '@OUTPUT@', '--html', files('page.html'),
      '--style', files('page.css'), '--library', files(dygraphs), licence,
      '--scripts', scripts,
    ],
  )
endif
