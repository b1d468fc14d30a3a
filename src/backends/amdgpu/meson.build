# SPDX-License-Identifier: MIT
libdrm = dependency('libdrm', required: get_option('amdgpu'))

if libdrm.found()
  sources = files('amdgpu.c', 'channel.c', 'chip.c', 'device.c', 'gauge.c', 'locate.c', 'node.c',
                  'sampler.c', 'schedule.c')
  # The library itself is loaded only into programs that render on an AMD GPU.
  backend_dependencies += libdrm.partial_dependency(compile_args: true, includes: true)
endif
