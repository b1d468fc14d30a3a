/* SPDX-License-Identifier: MIT */

/* The collectors, such as ITT's, that this process has reached through their entry libraries. */
#ifndef INJECT_CAPTURE_COLLECTORS_H
#define INJECT_CAPTURE_COLLECTORS_H

/* Call it once for each. Its group of counters, whose name must last, then joins the default. */
void collectors_add(const char *group);

unsigned collectors_count(void);
const char *collectors_group(unsigned index);

#endif
