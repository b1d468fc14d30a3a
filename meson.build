# SPDX-License-Identifier: MIT
project(
  'glperfmon', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
fs = import('fs')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DEGL_NO_X11',
  '-fvisibility=hidden',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  # A hook has the parameters of its interface, whether it needs them or not.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)

# Before 2.35 an audit library slowed down every call between libraries.
if not cc.compiles('#include <features.h>\n_Static_assert(__GLIBC_PREREQ(2, 35), "");')
  error('glperfmon needs glibc 2.35 or later')
endif
cc.has_header('uthash.h', required: true)

# Inside a program we link nothing but libc.
gl_headers = []
foreach name : ['libglvnd', 'opengl', 'egl', 'glesv2']
  gl_headers += dependency(name).partial_dependency(compile_args: true, includes: true)
endforeach
glx = dependency('glx', required: get_option('glx'))
jansson = dependency('jansson')
threads = dependency('threads')

private_libdir = get_option('libdir') / 'glperfmon'
includes = [include_directories('include', 'src')]

subdir('gen')
subdir('include/glperfmon')
subdir('src')
subdir('docs')

# These three stay side by side in the build folder, where each finds the next.
layer = shared_module(
  'glperfmon-layer',
  link_whole: liblayer,
  link_with: [libfrontend],
  link_args: ['-Wl,--version-script=' + layer_symbols, '-Wl,-z,nodelete'],
  link_depends: layer_symbols,
  install: true,
  install_dir: private_libdir,
)

audit = shared_module(
  'glperfmon-audit', audit_sources,
  include_directories: includes,
  c_args: ['-ffreestanding', '-fno-stack-protector', '-U_FORTIFY_SOURCE'],
  link_args: ['-nostdlib', '-Wl,--no-undefined'],
  override_options: ['b_sanitize=none', 'b_coverage=false'],
  install: true,
  install_dir: private_libdir,
)

library_folder_from_bin = run_command(
  python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
  get_option('prefix') / private_libdir, get_option('prefix') / get_option('bindir'),
  check: true,
).stdout().strip()

glperfmon = executable(
  'glperfmon', tool_sources,
  c_args: [
    '-DGLPERFMON_VERSION="@0@"'.format(meson.project_version()),
    '-DLIBRARY_FOLDER_FROM_BIN="@0@"'.format(library_folder_from_bin),
  ],
  dependencies: [layer_internals, jansson],
  install: true,
)

if get_option('tests').allowed()
  subdir('tests')
endif
