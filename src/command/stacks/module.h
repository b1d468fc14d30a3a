/* SPDX-License-Identifier: MIT */

/* The executables and libraries that stacks pass through. Each file is held open from when it is
 * first seen, so it can be read after it is unloaded, deleted or replaced by another. */
#ifndef COMMAND_STACKS_MODULE_H
#define COMMAND_STACKS_MODULE_H

#include <elfutils/libdw.h>
#include <pthread.h>

#include "util/array.h"

struct module {
   uint64_t fingerprint;
   char *path; /* as the process knows it */
   int fd;     /* -1 if no file has the fingerprint */

   /* Only the thread that unwinds uses these. They are loaded at first use. */
   Elf *elf;
   Dwarf_CFI *cfi;
};

struct modules {
   pthread_mutex_t lock;
   ARRAY(struct module *) list;
};

/* Returns the module with this fingerprint, which process `pid` has or had loaded from `path`. Any
 * thread may call it. */
struct module *modules_get(struct modules *modules, uint64_t fingerprint, pid_t pid,
                           const char *path);

void modules_finish(struct modules *modules);

/* Whether the file still has the fingerprint. */
bool module_is_intact(const struct module *module);

/* How to find the caller of the code at `address`, for the caller to free, or NULL. Addresses are
 * those of the file. */
Dwarf_Frame *module_find_frame(struct module *module, uint64_t address);

/* The start of the function that holds an address for which module_find_frame() succeeded, or 0. */
uint64_t module_find_function(struct module *module, uint64_t address);

/* Opens a regular file, and nothing else: opening a device or a pipe can have effects. */
int open_regular_file(const char *path);

#endif
