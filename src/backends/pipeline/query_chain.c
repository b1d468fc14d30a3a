/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/query_chain.h"

#include <stdlib.h>

#include "util/macros.h"
#include "util/quirks.h"

/* Polling a query can make the driver flush, so checkpoints that nobody refers to are left in the
 * queue until there are this many. */
#define MAX_UNREFERENCED 256

static bool
is_timestamp(const struct query_chain *chain)
{
   return chain->target == GL_TIMESTAMP;
}

static uint64_t
draws_run(const struct query_chain *chain)
{
   return *chain->draws_run[0] + *chain->draws_run[1];
}

static GLuint
take_query(struct query_chain *chain)
{
   if (chain->spare_queries.count)
      return chain->spare_queries.items[--chain->spare_queries.count];
   return names_take(chain->names);
}

static void
recycle_query(struct query_chain *chain, GLuint query)
{
   /* If the list cannot grow, the query stays unused until the context is destroyed. */
   if (query)
      (void)array_push(&chain->spare_queries, query);
}

static struct checkpoint *
take_checkpoint(struct query_chain *chain)
{
   struct checkpoint *checkpoint = chain->spare_checkpoints;

   if (!checkpoint)
      return malloc(sizeof(*checkpoint));
   chain->spare_checkpoints = checkpoint->next;
   return checkpoint;
}

static void
recycle_checkpoint(struct query_chain *chain, struct checkpoint *checkpoint)
{
   recycle_query(chain, checkpoint->query);
   checkpoint->next = chain->spare_checkpoints;
   chain->spare_checkpoints = checkpoint;
}

struct checkpoint *
checkpoint_reference(struct checkpoint *checkpoint)
{
   if (checkpoint)
      checkpoint->references++;
   return checkpoint;
}

void
checkpoint_release(struct query_chain *chain, struct checkpoint **checkpoint)
{
   if (*checkpoint && --(*checkpoint)->references == 0) {
      if ((*checkpoint)->state == CHECKPOINT_RESOLVED)
         recycle_checkpoint(chain, *checkpoint);
      else
         chain->num_unreferenced++;
   }
   *checkpoint = NULL;
}

FLATTEN void
range_release(struct query_chain *chain, struct range *range)
{
   checkpoint_release(chain, &range->from);
   checkpoint_release(chain, &range->to);
}

static void
free_checkpoints(struct checkpoint *checkpoint)
{
   for (struct checkpoint *next; checkpoint; checkpoint = next) {
      next = checkpoint->next;
      free(checkpoint);
   }
}

void
query_chain_finish(struct query_chain *chain)
{
   checkpoint_release(chain, &chain->last_nonzero);
   free_checkpoints(chain->oldest);
   free_checkpoints(chain->spare_checkpoints);
   free(chain->spare_queries.items);
}

static bool
resolve_oldest(struct query_chain *chain, bool wait)
{
   struct glperfmon_result counted = {.valid = true};
   struct checkpoint *checkpoint = chain->oldest;

   if (checkpoint->state == CHECKPOINT_DEFERRED ||
       (checkpoint->query && !query_gl_read(chain->gl, checkpoint->query, wait, &counted)))
      return false;

   if (!counted.valid) {
      counted.value.u64 = 0;
      checkpoint->gaps++;
   }
   if (is_timestamp(chain)) {
      checkpoint->total = counted.value.u64;
   } else {
      checkpoint->total = chain->total += checkpoint->total + counted.value.u64;
      checkpoint->gaps = chain->gaps += checkpoint->gaps;
   }
   checkpoint->state = CHECKPOINT_RESOLVED;
   chain->oldest = checkpoint->next;

   if (!checkpoint->references++)
      chain->num_unreferenced--;
   if (chain->target == GL_SAMPLES_PASSED && counted.value.u64) {
      checkpoint_release(chain, &chain->last_nonzero);
      chain->last_nonzero = checkpoint;
   } else {
      checkpoint_release(chain, &checkpoint);
   }
   return true;
}

/* Draws that ran with no hidden query active went uncounted, which we call a gap. */
static void
notice_gap(struct query_chain *chain)
{
   chain->has_gap |=
      !chain->running && !is_timestamp(chain) && chain->draws_accounted_for != draws_run(chain);
   chain->draws_accounted_for = draws_run(chain);
}

static void
write_timestamp(struct query_gl *gl, GLuint query)
{
   for (; gl->extra_timestamps; gl->extra_timestamps--)
      gl->QueryCounter(query, GL_TIMESTAMP);
   gl->QueryCounter(query, GL_TIMESTAMP);
   if (gl->quirks & QUIRK_TIMESTAMP_NEEDS_FLUSH)
      gl->Flush();
}

static void
issue(struct query_chain *chain, struct checkpoint *checkpoint)
{
   checkpoint->state = CHECKPOINT_PENDING;
   if (is_timestamp(chain)) {
      checkpoint->query = take_query(chain);
      checkpoint->gaps += !checkpoint->query;
      if (checkpoint->query)
         write_timestamp(chain->gl, checkpoint->query);
   } else if (chain->running) {
      chain->gl->EndQuery(chain->target);
      checkpoint->query = chain->running;
      chain->running = 0;
   }
}

/* Frees the target, and loses what the hidden query has counted. */
COLD static void
abandon(struct query_chain *chain)
{
   if (!chain->running)
      return;

   /* An open display list would record glEndQuery instead of running it. It does not record
    * glDeleteQueries, and in Mesa deleting an active query ends it. */
   if (chain->gl->info->open_list) {
      names_give_back(chain->names, chain->running);
   } else {
      chain->gl->EndQuery(chain->target);
      recycle_query(chain, chain->running);
   }
   chain->running = 0;
   chain->has_gap = true;

   for (struct checkpoint *checkpoint = chain->first_deferred; checkpoint;
        checkpoint = checkpoint->next)
      checkpoint->gaps++;
}

COLD static void
clear_unreferenced(struct query_chain *chain)
{
   while (chain->num_unreferenced > MAX_UNREFERENCED / 2 && resolve_oldest(chain, false))
      continue;
}

FLATTEN struct checkpoint *
query_chain_cut(struct query_chain *chain)
{
   if (chain->num_unreferenced > MAX_UNREFERENCED)
      clear_unreferenced(chain);

   struct checkpoint *checkpoint = take_checkpoint(chain);
   if (!checkpoint) {
      abandon(chain);
      return NULL;
   }

   notice_gap(chain);
   *checkpoint = (struct checkpoint){.references = 1,
                                     .number = chain->num_cuts++,
                                     .draws_run = draws_run(chain),
                                     .total = chain->known_count,
                                     .gaps = chain->has_gap};
   chain->known_count = 0;
   chain->has_gap = false;

   *(chain->oldest ? &chain->newest->next : &chain->oldest) = checkpoint;
   chain->newest = checkpoint;

   if (!chain->gl->info->open_list || !(chain->running || is_timestamp(chain)))
      issue(chain, checkpoint);
   else if (!chain->first_deferred)
      chain->first_deferred = checkpoint;
   return checkpoint;
}

/* Only a draw call can submit vertices, so with no draw since the last cut that count is unchanged.
 * Other targets may count a clear or a blit as well, and always need a cut. */
struct checkpoint *
query_chain_begin_range(struct query_chain *chain)
{
   struct checkpoint *last = chain->newest;
   bool has_stood_still = chain->target == GL_VERTICES_SUBMITTED && chain->oldest &&
                          last->draws_run == draws_run(chain) && !chain->has_gap &&
                          !chain->known_count;

   return has_stood_still && last->references ? checkpoint_reference(last) : query_chain_cut(chain);
}

FLATTEN void
query_chain_run(struct query_chain *chain)
{
   if (chain->running || is_timestamp(chain) || chain->gl->info->open_list)
      return;

   notice_gap(chain);
   chain->running = take_query(chain);
   if (chain->running)
      chain->gl->BeginQuery(chain->target, chain->running);
}

void
query_chain_pause(struct query_chain *chain)
{
   if (chain->gl->info->open_list) {
      abandon(chain);
   } else if (chain->running) {
      struct checkpoint *checkpoint = query_chain_cut(chain);

      checkpoint_release(chain, &checkpoint);
   }
}

void
query_chain_account(struct query_chain *chain, uint64_t count)
{
   chain->known_count += count;
   chain->draws_accounted_for = draws_run(chain);
}

void
query_chain_catch_up(struct query_chain *chain)
{
   if (!chain->first_deferred)
      return;

   notice_gap(chain);
   for (struct checkpoint *checkpoint = chain->first_deferred; checkpoint;
        checkpoint = checkpoint->next) {
      /* The hidden query only ends now, so the first deferred checkpoint gets all that it counted.
       * If draws have run since that cut, the values on both sides of it are wrong. */
      if (chain->first_deferred->draws_run != draws_run(chain)) {
         checkpoint->gaps++;
         chain->has_gap = !is_timestamp(chain);
      }
      if (checkpoint->state == CHECKPOINT_DEFERRED)
         issue(chain, checkpoint);
   }
   chain->first_deferred = NULL;
}

FLATTEN bool
range_read(struct query_chain *chain, struct range range, bool wait,
           struct glperfmon_result *result)
{
   *result = (struct glperfmon_result){0};
   if (!range.from || !range.to)
      return true;

   while (range.to->state != CHECKPOINT_RESOLVED) {
      /* Waiting cannot help a deferred checkpoint: only the program can close its display list. */
      if (!resolve_oldest(chain, wait))
         return wait;
   }

   result->value.u64 = range.to->total - range.from->total;
   result->valid = is_timestamp(chain)
                      ? !range.from->gaps && !range.to->gaps && range.to->total >= range.from->total
                      : range.from->gaps == range.to->gaps;
   return true;
}
