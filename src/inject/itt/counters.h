/* SPDX-License-Identifier: MIT */

/* The program's own counters. Each is a level, which the backend reads and a track shows. */
#ifndef INJECT_ITT_COUNTERS_H
#define INJECT_ITT_COUNTERS_H

#include "inject/itt/clocks.h"

/* Returns NULL past the limit on names. The other functions accept that. */
struct itt_counter_handle *itt_counter_create(const char *domain, const char *name,
                                              enum itt_number_type type);
struct itt_counter_handle *itt_counter_named(struct itt_domain *domain, struct itt_string *name);

/* Lists a counter that ITT's static part made before it loaded the collector. */
struct itt_counter_track *itt_counter_adopt(struct itt_counter_handle *handle);

void itt_counter_add(struct itt_counter_handle *handle, int sign, uint64_t amount);
void itt_counter_set(struct itt_counter_handle *handle, struct itt_moment moment,
                     const void *value);
void itt_counter_destroy(struct itt_counter_handle *handle);

/* The counters that monitors can select, in the order that they were made. */
unsigned itt_num_counters(void);
const struct itt_counter *itt_listed_counter(unsigned index);

#endif
