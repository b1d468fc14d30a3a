# SPDX-License-Identifier: MIT
if with_itt
  sources = files('itt.c')
endif
