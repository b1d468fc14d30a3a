/* SPDX-License-Identifier: MIT */

/* A window's frames, packed for the page. series.js unpacks them. */
#ifndef COMMAND_REPORT_PAGE_SERIES_H
#define COMMAND_REPORT_PAGE_SERIES_H

#include "command/analysis/timeline.h"
#include "command/support/json.h"

json_t *json_series(const struct reader *reader, const struct timeline *timeline);

#endif
