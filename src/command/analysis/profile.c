/* SPDX-License-Identifier: MIT */
#include "command/analysis/profile.h"

#include <stdlib.h>

#include "command/support/fail.h"

struct tally {
   struct profile *profile;
   const struct code *code;
   const struct healthy_frames *frames;
   uint32_t next_stutter;
   struct function_cost *costs; /* the two owners' of GL calls, and then each function's */
   double *location_times;
};

#define NUM_GL_OWNERS (OWNER_DRIVER + 1)

static bool
is_healthy(struct tally *tally, const struct sampled_stack *sample)
{
   const struct healthy_frames *frames = tally->frames;
   bool is_own = false;

   array_foreach (tid, &frames->tids)
      is_own |= *tid == sample->tid;
   while (tally->next_stutter < frames->stutters.count &&
          frames->stutters.items[tally->next_stutter].end <= (double)sample->time)
      tally->next_stutter++;
   return is_own && (tally->next_stutter == frames->stutters.count ||
                     frames->stutters.items[tally->next_stutter].start > (double)sample->time);
}

static struct function_cost *
charge_function(struct tally *tally, const struct chain *chain, double time)
{
   unsigned i = 0;

   while (i < chain->length && chain->at[i]->function->owner == OWNER_RUNTIME)
      i++;

   const struct location *line = chain->at[i < chain->length ? i : 0];
   const struct location *first = tally->code->locations.items;
   struct function_cost *cost = &tally->costs[NUM_GL_OWNERS + line->function->index];

   tally->location_times[line - first] += time;
   if (!cost->line ||
       tally->location_times[line - first] > tally->location_times[cost->line - first])
      cost->line = line;
   cost->function = line->function;
   cost->owner = line->function->owner;
   return cost;
}

static void
add_sample(void *data, const struct sampled_stack *sample)
{
   struct tally *tally = data;
   struct profile *profile = tally->profile;
   struct chain chain;

   code_expand(tally->code, sample->stack, &chain);
   if (!chain.length || sample->activity == ACTIVITY_FAULTING || !is_healthy(tally, sample))
      return;

   enum owner gl = chain_leave_gl(&chain);
   bool ran = sample->activity == ACTIVITY_RUNNING;

   call_tree_add_usual(ran ? &profile->running : &profile->sleeping, &chain);
   if (ran) {
      double time = sample->weight / (double)tally->frames->count;
      struct function_cost *cost =
         gl == OWNER_USER ? charge_function(tally, &chain, time) : &tally->costs[gl];

      cost->time += time;
      cost->num_samples++;
      profile->num_samples++;
   }
}

static int
earliest_first(const void *a, const void *b)
{
   return COMPARE(((const struct stretch *)a)->start, ((const struct stretch *)b)->start);
}

static int
costliest_first(const void *a, const void *b)
{
   return COMPARE(((const struct function_cost *)b)->time, ((const struct function_cost *)a)->time);
}

void
profile_init(struct profile *profile, const struct reader *reader, const struct code *code,
             struct healthy_frames *frames)
{
   size_t num_costs = NUM_GL_OWNERS + code->num_functions;
   struct tally tally = {
      profile,
      code,
      frames,
      .costs = must_allocate(calloc(num_costs, sizeof(*tally.costs))),
      .location_times = must_allocate(calloc(code->locations.count + 1, sizeof(double))),
   };

   *profile = (struct profile){0};
   tally.costs[OWNER_DRIVER].owner = OWNER_DRIVER;
   if (frames->stutters.count)
      qsort(frames->stutters.items, frames->stutters.count, sizeof(struct stretch), earliest_first);
   if (frames->count)
      samples_visit_steady(reader, frames->all, add_sample, &tally);

   qsort(tally.costs, num_costs, sizeof(*tally.costs), costliest_first);
   for (size_t i = 0; i < num_costs && tally.costs[i].time > 0; i++)
      must_succeed(array_push(&profile->costs, tally.costs[i]));
   free(tally.location_times);
   free(tally.costs);
}

void
profile_finish(struct profile *profile)
{
   call_tree_finish(&profile->running);
   call_tree_finish(&profile->sleeping);
   free(profile->costs.items);
}
