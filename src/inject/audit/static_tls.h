/* SPDX-License-Identifier: MIT */

/* In a plain run, glibc makes room for the static thread-local storage of the program's libraries,
 * and then adds a small reserve for dlopen(). With any audit library, it fixes the size before it
 * loads them, so they use up that reserve, or do not start at all.
 *
 * The command adds a margin that covers most programs. Here we add up what the libraries need. If
 * that is more, we start the program again, before any of its code has run, with room for them. */
#ifndef INJECT_AUDIT_STATIC_TLS_H
#define INJECT_AUDIT_STATIC_TLS_H

#include <link.h>

void static_tls_note_library(const struct link_map *library);
void static_tls_end_startup(void);

#endif
