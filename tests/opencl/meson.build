# SPDX-License-Identifier: MIT
opencl_loader = dependency('OpenCL', required: get_option('tests'), disabler: true)

executable(
  'kernel-loop', 'kernel_loop.c',
  include_directories: includes,
  dependencies: opencl_loader,
  override_options: unsanitized,
)
shared_module('quirks', 'quirks.c', include_directories: includes, override_options: unsanitized)
shared_module(
  'device-clock', '../../src/inject/opencl/device_clock.c',
  include_directories: includes,
  c_args: '-fvisibility=default',
)
