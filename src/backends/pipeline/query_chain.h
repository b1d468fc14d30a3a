/* SPDX-License-Identifier: MIT */

/* GL allows one active query on a target, but any number of monitors, and the program, may want
 * it. So we count a target with a chain of hidden queries, and end one and begin the next wherever
 * anybody starts or stops measuring. Each such cut leaves a checkpoint, which learns the running
 * total once the GPU has finished. A value is the difference of two checkpoints. */
#ifndef PIPELINE_QUERY_CHAIN_H
#define PIPELINE_QUERY_CHAIN_H

#include "backends/pipeline/names.h"
#include "util/array.h"

struct checkpoint {
   struct checkpoint *next; /* in the queue of those that are not resolved */
   unsigned references;
   GLuint query; /* the hidden query that ended here, or the timestamp; 0 if there is none */
   enum {
      CHECKPOINT_DEFERRED, /* cut while a display list was open, which would have recorded our calls
                            */
      CHECKPOINT_PENDING,
      CHECKPOINT_RESOLVED,
   } state;
   uint64_t number;    /* its position in the chain */
   uint64_t draws_run; /* the draws and dispatches that had run at the cut */
   uint64_t total;     /* until it is resolved, only what query_chain_account() added */
   uint32_t gaps;      /* a running total of the stretches of work that went uncounted */
};

struct range {
   struct checkpoint *from, *to; /* NULL if there was no memory */
};

struct query_chain {
   GLenum target;
   struct query_gl *gl;
   struct names *names;
   const uint64_t *draws_run[2]; /* the host's tallies of draws and dispatches */

   GLuint running; /* the hidden query that is active, or 0 */
   ARRAY(GLuint) spare_queries;
   struct checkpoint *spare_checkpoints;

   struct checkpoint *oldest, *newest; /* the queue of unresolved checkpoints */
   struct checkpoint *first_deferred;
   unsigned num_unreferenced; /* checkpoints in the queue that nobody refers to */
   uint64_t total;
   uint32_t gaps;
   struct checkpoint *last_nonzero;

   /* What has happened since the last cut, to go into the next checkpoint. */
   uint64_t num_cuts;
   uint64_t draws_accounted_for;
   uint64_t known_count;
   bool has_gap;
};

void query_chain_finish(struct query_chain *chain);

/* Stops the hidden query, and returns a reference to a checkpoint for this moment. */
struct checkpoint *query_chain_cut(struct query_chain *chain);

/* Returns a checkpoint to measure from. It makes a cut unless nothing can have been counted since
 * the last one, which it then shares. */
struct checkpoint *query_chain_begin_range(struct query_chain *chain);

/* Starts a hidden query, unless one runs or a display list is open. The target must be free. */
void query_chain_run(struct query_chain *chain);

/* Stops the hidden query at once. Inside a display list that loses its count. */
void query_chain_pause(struct query_chain *chain);

/* Adds `count` for the work that ran while no hidden query was active, which is then no gap. */
void query_chain_account(struct query_chain *chain, uint64_t count);

static inline void
query_chain_note_gap(struct query_chain *chain)
{
   chain->has_gap = true;
}

/* Makes the cuts that were deferred, once the display list is closed. */
void query_chain_catch_up(struct query_chain *chain);

/* Both accept NULL. */
struct checkpoint *checkpoint_reference(struct checkpoint *checkpoint);
void checkpoint_release(struct query_chain *chain, struct checkpoint **checkpoint);

/* Returns false if the value is not ready and `wait` is false. */
bool range_read(struct query_chain *chain, struct range range, bool wait,
                struct glperfmon_result *result);
void range_release(struct query_chain *chain, struct range *range);

#endif
