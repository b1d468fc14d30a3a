/* SPDX-License-Identifier: MIT */

/* The audit library has no C library of its own, and borrows the program's. */
#ifndef INJECT_AUDIT_LIBC_H
#define INJECT_AUDIT_LIBC_H

#include <link.h>
#include <stdbool.h>

/* NULL until it is loaded. */
extern const struct link_map *program_libc;

void *libc_function(const char *name);
#define LIBC(function) ((__typeof__(&(function)))libc_function(#function))

/* An entry of a library's dynamic section, or 0. */
ElfW(Addr) dynamic_value(const struct link_map *library, ElfW(Sxword) tag);

/* NULL if it cannot be found. */
const ElfW(Ehdr) * elf_header(const struct link_map *library);

/* What follows `prefix` in `text`, or NULL if it does not start so. */
const char *skip_prefix(const char *text, const char *prefix);
bool equal(const char *a, const char *b);

#endif
