/* SPDX-License-Identifier: MIT */
#include "command/analysis/places.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"

/* Each is a search of the spans, so only the worst stutters get one. */
#define MAX_WITH_TASK 1000

#define MAX_THREADS 64

void
places_add_frame(struct places *places, const struct frame *frame)
{
   struct healthy_frames *frames = &places->frames;
   int64_t tid = sqlite3_column_int64(frame->row, FRAME_THREAD);

   if (!frames->count++)
      frames->all.start = frame->time;
   frames->all.end = frame->time + frame->duration;

   array_foreach (known, &frames->tids) {
      if (*known == tid)
         return;
   }
   if (frames->tids.count < MAX_THREADS)
      must_succeed(array_push(&frames->tids, tid));
}

static struct stretch
stretch_of(const struct places *places, const struct stutter *stutter)
{
   const struct sample *frame = &stutter->frame;

   return (struct stretch){places->frames.all.process, frame->thread, frame->time,
                           frame->time + frame->evidence.of[CLUE_DURATION]};
}

static void
blame_shader(struct stutters *stutters, struct stutter *stutter)
{
   stutters->num_by_cause[stutter->verdict.cause]--;
   stutters->num_by_cause[CAUSE_SHADER]++;
   stutter->verdict.cause = stutter->verdict.suspect = CAUSE_SHADER;
   stutter->verdict.doubt = DOUBT_NONE;
}

static int
compare_origins(const struct traced_stutter *a, const struct traced_stutter *b)
{
   int order = COMPARE(a->stutter->verdict.cause, b->stutter->verdict.cause);

   if (!order)
      order = place_compare(&a->place, &b->place);
   if (!order && !a->place.depth)
      order = strcmp(a->task.name ? a->task.name : "", b->task.name ? b->task.name : "");
   return order;
}

/* The stutters are worst first, and so are their addresses. */
static int
by_origin(const void *left, const void *right)
{
   const struct stutter_group *a = left, *b = right;
   int order = compare_origins(a->worst, b->worst);

   return order ? order : COMPARE(a->worst, b->worst);
}

static int
costliest_first(const void *left, const void *right)
{
   const struct stutter_group *a = left, *b = right;

   return a->time_lost != b->time_lost ? COMPARE(b->time_lost, a->time_lost)
                                       : COMPARE(a->worst, b->worst);
}

static void
group_stutters(struct places *places)
{
   array_foreach (traced, &places->stutters)
      must_succeed(array_push(&places->groups,
                              (struct stutter_group){traced, 1, stutter_delay(traced->stutter)}));
   if (!places->groups.count)
      return;

   struct stutter_group *groups = places->groups.items, *last = groups;
   qsort(groups, places->groups.count, sizeof(*groups), by_origin);
   for (uint32_t i = 1; i < places->groups.count; i++) {
      if (compare_origins(last->worst, groups[i].worst) == 0) {
         last->count++;
         last->time_lost += groups[i].time_lost;
      } else {
         *++last = groups[i];
      }
   }
   places->groups.count = last + 1 - groups;
   qsort(groups, places->groups.count, sizeof(*groups), costliest_first);
}

void
places_trace(struct places *places, const struct reader *reader, const struct origin *origin,
             struct stutters *stutters, bool has_tasks)
{
   struct healthy_frames *frames = &places->frames;
   const struct place_search search = {reader, &places->code, &places->profile,
                                       strstr(origin->renderer, "softpipe") != NULL};

   frames->all.process = origin->windows.chosen ? origin->windows.chosen->process : 0;
   array_foreach (stutter, &stutters->list) {
      must_succeed(array_push(&frames->stutters, stretch_of(places, stutter)));
      frames->count -= !stutter->frame.is_unfinished;
   }
   code_init(&places->code, reader);
   profile_init(&places->profile, reader, &places->code, frames);

   array_foreach (stutter, &stutters->list) {
      struct traced_stutter traced = {stutter};

      if (places->code.stacks.count)
         place_init(&traced.place, &search, stutter, stretch_of(places, stutter));
      if (traced.place.is_recompile)
         blame_shader(stutters, stutter);
      if (has_tasks && places->stutters.count < MAX_WITH_TASK)
         traced.task = culprit_find(reader, stutter);
      must_succeed(array_push(&places->stutters, traced));
   }
   group_stutters(places);
}

void
places_finish(struct places *places)
{
   array_foreach (traced, &places->stutters) {
      place_finish(&traced->place);
      free(traced->task.name);
   }
   free(places->stutters.items);
   free(places->groups.items);
   free(places->frames.tids.items);
   free(places->frames.stutters.items);
   profile_finish(&places->profile);
   code_finish(&places->code);
}
