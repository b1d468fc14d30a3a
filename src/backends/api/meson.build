# SPDX-License-Identifier: MIT
sources = files('api.c')
