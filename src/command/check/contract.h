/* SPDX-License-Identifier: MIT */

/* The parts of the contract in backend.h. Each reports through check_watch.h. */
#ifndef COMMAND_CHECK_CONTRACT_H
#define COMMAND_CHECK_CONTRACT_H

#include "core/catalog.h"

/* The numbers in one folder of /proc/self. */
struct numbers {
   ARRAY(int) list;
};

struct resources {
   struct numbers descriptors;
   struct numbers threads;
};

/* The backend being checked. It is open, and the last in its catalog. */
struct subject {
   struct catalog *catalog;
   const struct source *source;
   const struct resources *resources_before; /* it was opened */

   /* It passes on the GL driver's counters, with the driver's spelling. */
   bool is_driver;

   /* It is that backend, or its formulas may use it. The driver allows one active query, and keeps
    * threads and descriptors of its own. */
   bool uses_driver;
};

void check_descriptions(const struct subject *subject);

/* Ends by losing the context. */
void check_queries(const struct subject *subject);

struct resources resources_take_stock(void);
void resources_finish(struct resources *resources);

/* These judge what the process has gained since `before`. */
void check_close_on_exec(const struct resources *before);
void check_leaks(const struct resources *before);

#endif
