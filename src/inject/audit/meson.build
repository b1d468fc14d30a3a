# SPDX-License-Identifier: MIT
audit_sources = files('audit.c', 'libc.c', 'loader_memory.c', 'memcheck.c', 'static_tls.c')
valgrind = dependency('valgrind', required: get_option('valgrind'))
audit_args = valgrind.found() ? ['-DWITH_VALGRIND'] : []
