# SPDX-License-Identifier: MIT
sources = files('driver.c', 'screen.c')
