# SPDX-License-Identifier: MIT
if with_opencl
  sources = files('ledger.c', 'opencl.c')
endif
