/* SPDX-License-Identifier: MIT */

/* With any audit library, glibc fixes the size of static thread-local storage before it loads the
 * program's libraries, and then refuses to start one that needs more than its small reserve:
 * jemalloc does. So we add up what they need, and if it will not fit we start the program again,
 * before any of its code has run, with a reserve of just that size. */
#ifndef INJECT_AUDIT_STATIC_TLS_H
#define INJECT_AUDIT_STATIC_TLS_H

#include <link.h>

void static_tls_note_library(const struct link_map *library);
void static_tls_end_startup(void);

#endif
