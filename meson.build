# SPDX-License-Identifier: MIT
project(
  'glperfmon', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2', 'pkgconfig.relocatable=true',
  ],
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
with_itt = get_option('itt').require(
  cc.sizeof('void *') == 8, error_message: 'the ITT collector is for 64-bit programs',
).allowed()
if with_itt
  add_project_arguments('-DWITH_ITT', language: 'c')
endif
with_opencl = cc.has_header('CL/cl_layer.h', required: get_option('opencl'))
if with_opencl
  add_project_arguments('-DWITH_OPENCL', language: 'c')
endif
jansson = dependency('jansson')
sqlite = dependency('sqlite3', version: '>= 3.37')
math = cc.find_library('m')
threads = dependency('threads')

stacks = get_option('stacks').require(
  host_machine.cpu_family() == 'x86_64', error_message: 'stacks are sampled on x86-64 only',
)
stack_libraries = [
  dependency('libdw', required: stacks),
  dependency('zlib', required: stacks),
  cc.find_library('stdc++', required: stacks),
]
with_stacks = stack_libraries[0].found() and stack_libraries[1].found() and stack_libraries[2].found()
if with_stacks
  add_project_arguments('-DWITH_STACKS', language: 'c')
endif

private_libdir = get_option('libdir') / 'glperfmon'
private_datadir = get_option('datadir') / 'glperfmon'
public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]

# Installed programs find these folders from their own, so that a prefix can be moved.
python = import('python').find_installation(modules: ['mako'])
from_bin = {}
foreach name, folder : {'libraries': private_libdir, 'data': private_datadir}
  from_bin += {name: run_command(
    python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
    get_option('prefix') / folder, get_option('prefix') / get_option('bindir'),
    check: true,
  ).stdout().strip()}
endforeach

subdir('gen')
subdir('include/glperfmon')
subdir('src')

# A plug-in needs only the headers and the generator; an embedder also links a library.
public_headers = declare_dependency(
  sources: dispatch_h,
  include_directories: public_includes,
  dependencies: gl_headers,
)
frontends = {}
foreach kind, library : {'shared': shared_frontend, 'static': static_frontend}
  frontends += {kind: declare_dependency(
    link_with: library,
    dependencies: [public_headers, threads],
    variables: {'glperfmon_gen': 'glperfmon-gen'},
  )}
endforeach
meson.override_dependency('glperfmon', frontends['shared'], static: false)
meson.override_dependency('glperfmon', frontends['static'], static: true)
meson.override_find_program('glperfmon-gen', glperfmon_gen)

import('pkgconfig').generate(
  name: 'glperfmon',
  description: 'GL_AMD_performance_monitor to embed, and the interface of its backends',
  libraries: ['-L${libdir}', '-lglperfmon'],
  libraries_private: threads,
  variables: ['glperfmon_gen=${bindir}/glperfmon-gen'],
)

subdir('docs')

# These stay side by side in the build folder, where each finds the next.
layer_link_args = ['-Wl,--version-script=' + layer_symbols, '-Wl,-z,nodelete']
layer = shared_library(
  'glperfmon-layer',
  link_whole: liblayer,
  link_with: [libfrontend],
  link_args: layer_link_args,
  link_depends: layer_symbols,
  install: true,
  install_dir: private_libdir,
)

foreach name, sources : entry_libraries
  shared_module(
    'glperfmon-' + name, sources,
    include_directories: includes,
    link_with: layer,
    link_args: '-Wl,-z,nodelete',
    install: true,
    install_dir: private_libdir,
    install_rpath: '$ORIGIN',
  )
endforeach

audit = shared_module(
  'glperfmon-audit', audit_sources,
  include_directories: includes,
  c_args: ['-ffreestanding', '-fno-stack-protector', '-U_FORTIFY_SOURCE', audit_args],
  dependencies: valgrind.partial_dependency(compile_args: true, includes: true),
  link_args: ['-nostdlib', '-Wl,--no-undefined'],
  # LeakSanitizer knows the loader's memory by who asked for it, so our stand-ins need tail calls.
  override_options: ['b_sanitize=none', 'b_coverage=false', 'optimization=2'],
  install: true,
  install_dir: private_libdir,
)

command_dependencies = [layer_internals, jansson, sqlite, stack_libraries, curses, zlib, math]
glperfmon = executable(
  'glperfmon', command_sources,
  c_args: [
    '-DGLPERFMON_VERSION="@0@"'.format(meson.project_version()),
    '-DLIBRARY_FOLDER="@0@"'.format(get_option('libdir')),
    '-DLIBRARY_FOLDER_FROM_BIN="@0@"'.format(from_bin['libraries']),
  ],
  dependencies: command_dependencies,
  install: true,
)

install_data(
  'completion/glperfmon.sh',
  rename: 'glperfmon',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

if get_option('tests').allowed()
  subdir('tests')
endif
