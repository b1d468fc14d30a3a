# SPDX-License-Identifier: MIT
project('embed', 'c', meson_version: '>= 1.0', default_options: ['warning_level=1'])

glperfmon = dependency('glperfmon', static: get_option('static'))

executable('embed', 'embed.c', dependencies: [glperfmon, dependency('osmesa')])
