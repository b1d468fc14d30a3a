/* SPDX-License-Identifier: MIT */

/* The windows of a recording that have frames, and the one whose figures are given. */
#ifndef COMMAND_ANALYSIS_WINDOWS_H
#define COMMAND_ANALYSIS_WINDOWS_H

#include "command/analysis/frame_times.h"

/* What the user has asked for with --window, --process, --from and --to. All zeroes is the whole of
 * the main window. */
struct window_choice {
   int64_t window;
   const char *process;   /* a pid or a name */
   const char *from, *to; /* for range_choose() */
};

struct window {
   int64_t id;
   int64_t process; /* the recording's id for it */
   int64_t pid;
   char *process_name;
   char *renderer;        /* of its last frame's context */
   int64_t width, height; /* 0 if unknown */
   uint64_t num_frames;   /* in the range; until windows_find_rates(), with dropped ones */
   double fps;            /* once that has run */
};

struct windows {
   ARRAY(struct window) list;   /* most frames first */
   const struct window *chosen; /* NULL if none has frames */

   /* Totals cover the windows for which this SQL, over `windows w`, holds. */
   char *scope;
};

/* False, having said why, if the recording has nothing that matches the choice. */
bool windows_check_choice(const struct reader *reader, struct window_choice choice);

/* The window of this choice that has the most frames in the reader's range, or 0. It goes by their
 * numbers and reads none. */
int64_t windows_find_main(const struct reader *reader, struct window_choice choice);

/* Fails if the recording has nothing that matches the choice. */
void windows_init(struct windows *windows, const struct reader *reader,
                  struct window_choice choice);
void windows_finish(struct windows *windows);

/* Reads the other windows' frames. `of_chosen` saves reading that one's again. */
void windows_find_rates(struct windows *windows, const struct reader *reader,
                        const struct frame_times *of_chosen);

/* The id to read frames by, which no window has if none is chosen. */
static inline int64_t
windows_chosen_id(const struct windows *windows)
{
   return windows->chosen ? windows->chosen->id : -1;
}

#endif
