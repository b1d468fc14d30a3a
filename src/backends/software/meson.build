# SPDX-License-Identifier: MIT
sources = files('pmu.c', 'readers.c', 'snapshot.c', 'software.c')
