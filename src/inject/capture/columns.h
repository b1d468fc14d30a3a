/* SPDX-License-Identifier: MIT */

/* Which counters a context's frames and passes get. */
#ifndef INJECT_CAPTURE_COLUMNS_H
#define INJECT_CAPTURE_COLUMNS_H

#include "inject/capture/series.h"

/* Adds what the user asked for and the series lacks. Call it again when the catalog grows, or
 * a collector is reached. */
void choose_frame_columns(struct series *frames);

void choose_pass_columns(struct series *passes, struct series *frames);

#endif
