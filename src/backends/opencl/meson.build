# SPDX-License-Identifier: MIT
if with_opencl
  sources = files('interval.c', 'opencl.c')
endif
