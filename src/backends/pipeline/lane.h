/* SPDX-License-Identifier: MIT */

/* GL allows one active query on a target, but any number of monitors, and the program, may want
 * it. A lane runs one hidden query there and cuts it at each of their boundaries. A cut leaves a
 * mark, which comes to know the lane's running total; a value is the difference of two marks. */
#ifndef PIPELINE_LANE_H
#define PIPELINE_LANE_H

#include "backends/pipeline/names.h"
#include "util/array.h"

struct mark {
   struct mark *next; /* in the lane's queue, until it is resolved */
   unsigned references;
   GLuint query; /* what counted since the mark before, or the timestamp; 0 if there is none */
   enum {
      MARK_DEFERRED, /* cut while a display list was open, which would have recorded our calls */
      MARK_PENDING,
      MARK_RESOLVED,
   } state;
   uint64_t number;    /* in the lane */
   uint64_t draws_run; /* when it was cut */
   uint64_t total;     /* until it is resolved, only what is known since the mark before */
   uint32_t gaps;      /* likewise: the stretches of work that went uncounted */
};

struct range {
   struct mark *from, *to; /* NULL if there was no memory */
};

struct lane {
   GLenum target;
   struct query_gl *gl;
   struct names *names;
   const uint64_t *draws_run[2]; /* the host's tallies of draws and dispatches */

   GLuint running; /* the hidden query that is active, or 0 */
   ARRAY(GLuint) spare_queries;
   struct mark *spare_marks;

   struct mark *oldest, *newest; /* unresolved */
   struct mark *first_deferred;
   unsigned num_unwanted; /* of those, how many nobody refers to */
   uint64_t total;
   uint32_t gaps;
   struct mark *last_nonzero;

   /* For the next mark. */
   uint64_t num_cuts;
   uint64_t draws_accounted_for;
   uint64_t known_count;
   bool has_gap;
};

void lane_finish(struct lane *lane);

/* Stops the hidden query, and returns a reference to a mark for this moment. */
struct mark *lane_cut(struct lane *lane);

/* Likewise, but shares the last mark and lets the query run on, if it can have counted nothing. */
struct mark *lane_begin_range(struct lane *lane);

/* Starts a hidden query, unless one runs or a display list is open. The target must be free. */
void lane_run(struct lane *lane);

/* Stops the hidden query at once. Inside a display list that loses its count. */
void lane_pause(struct lane *lane);

/* The work since the hidden query stopped is known to have counted this much. */
void lane_account(struct lane *lane, uint64_t count);

static inline void
lane_note_gap(struct lane *lane)
{
   lane->has_gap = true;
}

/* Makes the cuts that were deferred, once the display list is closed. */
void lane_catch_up(struct lane *lane);

/* Both accept NULL. */
struct mark *mark_reference(struct mark *mark);
void mark_release(struct lane *lane, struct mark **mark);

/* Returns false if the value is not ready and `wait` is false. */
bool range_read(struct lane *lane, struct range range, bool wait, struct glperfmon_result *result);
void range_release(struct lane *lane, struct range *range);

#endif
