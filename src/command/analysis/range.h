/* SPDX-License-Identifier: MIT */

/* The part of a recording that is read. Whatever starts in the reader's range belongs to it, so two
 * ranges that meet share nothing. Frames are kept to it by frames.h, and other tables as below. */
#ifndef COMMAND_ANALYSIS_RANGE_H
#define COMMAND_ANALYSIS_RANGE_H

#include "command/analysis/windows.h"

/* Past any time or number in a recording, with room to add to it. */
#define NO_END (INT64_C(1) << 62)

/* Sets the range from the choice's --from and --to, and fails if they name nothing. */
void range_choose(struct reader *reader, struct window_choice choice);

/* Whether --from would not take this for a mark's name. */
bool range_is_time_or_frame(const char *text);

/* Sets the range to these frames of the window. False if it has none of them. */
bool range_set_frames(struct reader *reader, int64_t window, struct frame_numbers numbers);

/* The window's frames in the range. An end that reaches past them is NO_END. */
struct frame_numbers range_frames(const struct reader *reader, int64_t window);

/* SQL to stand in the place of a table, for "FROM %z alias". The table has the primary key
 * (context, `key`), and its `time` rises with `key`, as in `passes`. */
char *range_rows(const struct reader *reader, const char *table, const char *key);

/* The same for the rows that start in this time, whatever the range. */
char *range_rows_between(const struct reader *reader, const char *table, const char *key,
                         int64_t from, int64_t to);

/* SQL that holds if `column` is a time in the range, for "%z". */
char *range_has_time(const struct reader *reader, const char *column);

#endif
