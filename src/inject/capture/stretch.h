/* SPDX-License-Identifier: MIT */

/* A stretch of a context's commands that becomes a row with a pass's figures: a debug group, an
 * automatic pass or a segment. */
#ifndef INJECT_CAPTURE_STRETCH_H
#define INJECT_CAPTURE_STRETCH_H

#include "inject/capture/series.h"
#include "util/fast_clock.h"

struct capture;

/* Which counters measure a stretch. Of the figures, each has those of the one before. */
enum detail {
   DETAIL_DRAWS,  /* no GL query */
   DETAIL_COUNTS, /* no timestamp */
   DETAIL_TIME,
   DETAIL_SEGMENT, /* without the counters that the user gave to passes, which the last two have */
   DETAIL_COUNT,
};

/* A context's running totals, of which a stretch takes the difference. */
struct probe_totals {
   uint64_t added_time;
   uint64_t gpu_time;   /* a software renderer's, as waiting for it has shown */
   uint64_t num_breaks; /* the times that some of that was missed */
};

/* What all of a context's stretches share. */
struct stretches {
   struct series series[DETAIL_COUNT];
   const struct series *slices; /* the context's, with which they share the driver */
   bool has_users_counters;
   struct fast_clock clock;
   struct probe_totals totals;
   bool is_waited_for; /* `totals.gpu_time` is running */
};

struct stretch {
   struct window *window; /* NULL if it is not recorded */
   struct series *series;
   struct interval *interval;
   uint64_t number, frame, start, end;
   uint8_t depth;
   struct probe_totals at_start;
   uint64_t added_time, gpu_time; /* set at its end; the second stays 0 unless waiting showed it */
};

/* The caller has set `window`, `number`, `frame` and `depth`. */
void stretch_begin(struct stretches *stretches, struct stretch *stretch, enum detail detail);
void stretch_end(struct stretches *stretches, struct stretch *stretch);

/* Writes an ended stretch as a MESSAGE_PASS or a MESSAGE_SEGMENT. `fields` has what is particular
 * to it, and `names` ends with NULL. */
void stretch_write(struct capture *capture, struct stretch *stretch, enum message_type type,
                   struct interval_message *fields, const char *const *names);

/* For one that has ended, or whose context is lost. */
void stretch_discard(struct stretch *stretch);

#endif
