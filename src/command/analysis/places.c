/* SPDX-License-Identifier: MIT */
#include "command/analysis/places.h"

#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "util/quirks.h"

/* Each is a search of the spans, so only the worst stutters get one. */
#define MAX_SEARCHED 1000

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
                           frame->time + frame->evidence.of[EVIDENCE_DURATION]};
}

static void
blame(struct stutters *stutters, struct stutter *stutter, enum cause cause)
{
   stutters->num_by_cause[stutter->verdict.cause]--;
   stutters->num_by_cause[cause]++;
   stutter->verdict.cause = stutter->verdict.suspect = cause;
   stutter->verdict.doubt = DOUBT_NONE;
}

/* Counters only give the number of faults, and what one costs differs tenfold between machines. But
 * their time is the kernel's, so they are not to blame if most of the work was seen outside it. */
static void
acquit_faults(const struct reader *reader, struct stutters *stutters, struct stutter *stutter,
              struct stretch stretch)
{
   const struct verdict *verdict = &stutter->verdict;
   const double *seen = stutter->frame.evidence.of, *usual = stutter->usual.of;
   double in_gl = 0;

   if (verdict->doubt != DOUBT_SOME_FAULTS &&
       (verdict->cause != CAUSE_PAGE_FAULTS || verdict->faults_are_major))
      return;

   for (int call = 0; call < NUM_TIMED_CALLS; call++)
      in_gl += fmax(seen[call] - usual[call], 0);

   double not_of_program = usual[EVIDENCE_THREAD_TIME] + in_gl;
   if (2 * (samples_late_user_time(reader, stretch) - not_of_program) >=
       seen[EVIDENCE_THREAD_TIME] - not_of_program)
      blame(stutters, stutter, CAUSE_PROGRAM);
}

/* A thread that slept while a loader compiled or uploaded for most of that time waited for it. */
static void
blame_other_thread(const struct reader *reader, struct stutters *stutters, struct stutter *stutter)
{
   struct verdict *verdict = &stutter->verdict;

   for (enum cause cause = CAUSE_SHADER; cause <= CAUSE_UPLOAD && verdict_is_sleep(verdict);
        cause++) {
      int counter = reader_find_counter(reader, evidence_counter_name((enum evidence_item)cause));
      double time =
         counter < 0
            ? 0
            : (double)reader_integer(
                 reader,
                 "SELECT sum(f.\"%w\") FROM other_work f WHERE kind = 'background'"
                 " AND f.window = %lld AND frame BETWEEN %lld AND %lld",
                 reader->counters.items[counter].column, (long long)stutter->frame.id.window,
                 (long long)stutter->frame.id.number,
                 (long long)(stutter->is_judder ? stutter->frame.id.number : stutter->last_frame));

      if (time >= verdict->time / 2) {
         blame(stutters, stutter, cause);
         verdict->is_on_other_thread = true;
         verdict->time = time;
      }
   }
}

/* A driver can wait in any call, and only some calls are timed. Returns whether it waited for the
 * GPU. */
static bool
blame_wait_in_gl(struct stutters *stutters, struct stutter *stutter, const struct place *place)
{
   struct verdict *verdict = &stutter->verdict;
   bool is_for_gpu = verdict_has_busier_gpu(verdict);
   bool is_outside_gl = place->depth && !place->is_in_gl;
   bool slept_in_gl = place->is_in_gl && place->activity > ACTIVITY_FAULTING;

   if (!verdict_is_sleep(verdict) || is_outside_gl || !(is_for_gpu || slept_in_gl))
      return false;

   blame(stutters, stutter, is_for_gpu ? CAUSE_GPU_WAIT : CAUSE_DRIVER);
   verdict->is_in_untimed_call = true;
   return is_for_gpu;
}

static int
compare_origins(const struct traced_stutter *a, const struct traced_stutter *b)
{
   int order = COMPARE(a->stutter->verdict.cause, b->stutter->verdict.cause);

   if (!order)
      order = COMPARE(a->stutter->is_judder, b->stutter->is_judder);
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
      must_succeed(
         array_push(&places->groups, (struct stutter_group){traced, 1, traced->stutter->lost}));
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

static struct pass_rise *
find_rise(const struct reader *reader, const struct stutter *stutter)
{
   /* Passes are kept for a run's first slow frames, and not once they have become usual. So the
    * frame of the jump is asked first, and the worst one only if that has no answer. */
   struct frame_id frame = stutter->frame.id;
   struct frame_numbers unusual = {frame.number,
                                   stutter->is_judder ? frame.number : stutter->last_frame};
   struct pass_rise rise;

   if (!(stutter->verdict.jump_ratio > 0))
      return NULL;
   if (stutter->earlier_heavy_frame)
      frame.number = unusual.first = stutter->earlier_heavy_frame;

   const struct frame_id worst = {frame.window, stutter->worst_frame};
   if (!passes_find_rise(reader, frame, unusual, &rise) &&
       (worst.number == frame.number || !passes_find_rise(reader, worst, unusual, &rise)))
      return NULL;
   return memcpy(must_allocate(malloc(sizeof(rise))), &rise, sizeof(rise));
}

void
places_trace(struct places *places, const struct origin *origin, const struct frame_times *times,
             struct evidence_reader *source, struct stutters *stutters, bool has_tasks)
{
   const struct reader *reader = source->reader;
   struct healthy_frames *frames = &places->frames;
   const struct place_search search = {reader, &places->code, &places->profile,
                                       quirks_of_renderer(origin->renderer) &
                                          QUIRK_RENDERS_IN_CALLS};

   frames->all.process = origin->windows.chosen ? origin->windows.chosen->process : 0;
   array_foreach (stutter, &stutters->list) {
      must_succeed(array_push(&frames->stutters, stretch_of(places, stutter)));
      frames->count -= stutter->is_judder ? 1 : stutter->num_frames - stutter->frame.is_unfinished;
   }
   code_init(&places->code, reader);
   profile_init(&places->profile, reader, &places->code, frames);

   array_foreach (stutter, &stutters->list) {
      struct traced_stutter traced = {stutter};

      if (places->code.stacks.count) {
         acquit_faults(reader, stutters, stutter, stretch_of(places, stutter));
         place_init(&traced.place, &search, stutter, stretch_of(places, stutter));
      }
      if (traced.place.is_recompile)
         blame(stutters, stutter, CAUSE_SHADER);
      if (traced.place.activity != ACTIVITY_READING && traced.place.activity != ACTIVITY_WRITING)
         blame_other_thread(reader, stutters, stutter);

      /* The call that happens to wait for the GPU is seldom the one whose object is at fault. */
      if (blame_wait_in_gl(stutters, stutter, &traced.place) && traced.place.call) {
         place_finish(&traced.place);
         place_init(&traced.place, &search, stutter, stretch_of(places, stutter));
      }
      stutter_find_jump(stutter, times, source);
      if (has_tasks && places->stutters.count < MAX_SEARCHED)
         traced.task = culprit_find(reader, stutter);
      if (places->stutters.count < MAX_SEARCHED)
         traced.rise = find_rise(reader, stutter);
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
      free(traced->rise);
   }
   free(places->stutters.items);
   free(places->groups.items);
   free(places->frames.tids.items);
   free(places->frames.stutters.items);
   profile_finish(&places->profile);
   code_finish(&places->code);
}
