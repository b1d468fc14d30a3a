# SPDX-License-Identifier: MIT
sources = files('derived.c')
