# SPDX-License-Identifier: MIT
audit_sources = files('audit.c', 'libc.c', 'static_tls.c')
