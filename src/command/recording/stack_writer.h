/* SPDX-License-Identifier: MIT */

/* Writes stacks as a tree, in which each module, address and chain of callers is stored once. */
#ifndef COMMAND_RECORDING_STACK_WRITER_H
#define COMMAND_RECORDING_STACK_WRITER_H

#include <sqlite3.h>
#include <sys/types.h>

#include "util/array.h"

struct writer;

/* Its id is its index plus 1. */
struct written_module {
   uint64_t fingerprint;
   pid_t pid; /* of a process that loaded it */
   char *path;
};

/* All zeroes, but for `writer`, is a new one. */
struct stack_writer {
   struct writer *writer;
   ARRAY(struct written_module) modules;
   struct known_row *sites, *stacks;
   sqlite3_stmt *insert_site, *insert_stack;
};

/* These return ids. A module of 0 is generated code, and a caller of 0 is none. */
int64_t stack_writer_add_module(struct stack_writer *stacks, uint64_t fingerprint, pid_t pid,
                                const char *path);
int64_t stack_writer_add_call(struct stack_writer *stacks, int64_t caller, int64_t module,
                              uint64_t address, bool is_guess);

int64_t stack_writer_num_sites(const struct stack_writer *stacks);

void stack_writer_finish(struct stack_writer *stacks);

#endif
