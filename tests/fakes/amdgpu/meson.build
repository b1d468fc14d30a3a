# SPDX-License-Identifier: MIT

fake_amdgpu = shared_module(
  'fake-amdgpu',
  files(
    'buffers.c',
    'call.c',
    'chips.c',
    'commands.c',
    'counts.c',
    'device.c',
    'events.c',
    'fdinfo.c',
    'fdinfo_text.c',
    'info.c',
    'ioctls.c',
    'next.c',
    'registers.c',
    'rules.c',
    'script.c',
    'target.c',
    'tree.c',
    'wrap_directories.c',
    'wrap_io.c',
    'wrap_paths.c',
  ),
  dependencies: [
    dependency('libdrm').partial_dependency(compile_args: true, includes: true),
    dependency('threads'),
  ],
  # The wrappers call each other directly, not through whatever was preloaded before them.
  link_args: '-Wl,-Bsymbolic-functions',
  # The headers promise that paths are not NULL, but callers probe with NULL and expect EFAULT.
  c_args: '-fno-delete-null-pointer-checks',
  gnu_symbol_visibility: 'hidden',
  # It is preloaded into programs that were built without a sanitizer's runtime.
  override_options: ['b_sanitize=none'],
)
