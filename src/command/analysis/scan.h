/* SPDX-License-Identifier: MIT */

/* Reads millions of rows. SQLite calls us from inside its own loop, which costs much less than
 * stepping to each row and asking for each column. */
#ifndef COMMAND_ANALYSIS_SCAN_H
#define COMMAND_ANALYSIS_SCAN_H

#include "command/recording/reader.h"

/* `name` is "" where the scan has none. A number that is NULL or infinite is NaN. */
typedef void scan_visitor(void *data, const char *name, const double *numbers);

struct scan {
   const char *name; /* a text column, or NULL */
   const char *const *numbers;
   unsigned num_numbers;
   const char *table;
   const char *condition; /* SQL, or NULL for every row */
};

/* Visits rows in the order of the table's primary key, which must not be its rowid. */
void scan_table(const struct reader *reader, const struct scan *scan, scan_visitor *visit,
                void *data);

#endif
