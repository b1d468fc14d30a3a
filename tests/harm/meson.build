# SPDX-License-Identifier: MIT
wrap_args = []
foreach name : [
  'asprintf', 'calloc', 'dlopen', 'ioctl', 'malloc', 'mmap64', 'open64', 'open_memstream',
  'pthread_create', 'reallocarray', 'recvmsg', 'sendmsg', 'socket', 'strdup',
]
  wrap_args += '-Wl,--wrap=' + name
endforeach

shared_module(
  'failing-layer', 'faults.c',
  link_whole: liblayer,
  link_with: libfrontend,
  link_args: [wrap_args, layer_link_args],
)

executable(
  'failing-glperfmon', 'faults.c',
  objects: glperfmon.extract_all_objects(recursive: false),
  link_args: wrap_args,
  dependencies: command_dependencies,
)

shared_module('forks', 'forks.c', override_options: ['b_sanitize=none'])
