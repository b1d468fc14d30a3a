/* SPDX-License-Identifier: MIT */

/* What differs between clients: who makes the context, and how functions are found. Each program
 * links one implementation of each half. */
#ifndef CLIENTS_SETUP_H
#define CLIENTS_SETUP_H

#include <err.h>
#include <stdlib.h>
#include <string.h>

#ifndef WINDOW_SIZE
#define WINDOW_SIZE 256
#endif

#define REQUIRE(condition)                                                                         \
   ((condition) ? (void)0 : errx(EXIT_FAILURE, "%s:%d: not %s", __FILE__, __LINE__, #condition))

/* Leaves a context current that can do what GLES 2 can. */
void window_open(void);
void window_swap(void);
void window_close(void);

void *loader_find(const char *name);

#define FIND(function) ((__typeof__(&(function)))loader_find(#function))

/* For a loader_find() that answers with whatever its headers mean by each name. */
#define RETURN_IF_NAMED(prefix, function)                                                          \
   if (strcmp(name, #prefix #function) == 0)                                                       \
      return (void *)prefix##function;

/* Only a loader that opens its own libraries defines this. */
__attribute__((weak)) void loader_unload(void);

#endif
