/* SPDX-License-Identifier: MIT */

/* Another process's memory, and which module each address of its code belongs to. */
#ifndef COMMAND_STACKS_ADDRESS_SPACE_H
#define COMMAND_STACKS_ADDRESS_SPACE_H

#include "command/stacks/module.h"

/* A range of executable memory. */
struct mapping {
   uint64_t start, end;
   uint64_t head; /* where its module's first page is, or 0 for generated code */
   char *path;
   struct module *module; /* NULL until it is needed */
   uint64_t bias;         /* an address in memory, less that in the file */
   uint64_t known_since;  /* before this time, other code may have been here */
   uint64_t checked_at;
};

struct address_space {
   struct modules *modules;
   pid_t pid;
   int memory;
   ARRAY(struct mapping) mappings; /* in order */
   uint64_t read_at;
   uint64_t now; /* set it before each batch of look-ups: a module is checked once for each */
};

/* False, with errno, if the process may not be read. */
bool address_space_init(struct address_space *space, struct modules *modules, pid_t pid);
void address_space_finish(struct address_space *space);

/* Returns how many bytes could be read. */
size_t address_space_read(const struct address_space *space, uint64_t address, void *out,
                          size_t size);

/* The code that was at `address` at `time`, which is recent, or NULL if that is not certain. The
 * result lasts until the next call. */
const struct mapping *address_space_find(struct address_space *space, uint64_t address,
                                         uint64_t time);

/* Whether there was code at `address` when the mappings were last read. It is quick. */
bool address_space_has_code(const struct address_space *space, uint64_t address);

#endif
