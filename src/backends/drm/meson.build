# SPDX-License-Identifier: MIT
sources = files('drm.c', 'fdinfo.c', 'usage.c')
