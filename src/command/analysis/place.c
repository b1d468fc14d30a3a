/* SPDX-License-Identifier: MIT */
#include "command/analysis/place.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "util/clock.h"

/* Samples miss the start of a frame, so a small share of the delay is enough for a place that fits
 * the cause. Without a cause, it takes more, and so it does for work where the cause is a wait. */
#define MIN_SAMPLED_SHARE 0.15
#define MIN_SHARE_WITHOUT_CAUSE 0.4
#define MIN_SAMPLED_TIME (2.0 * NS_PER_MS)
#define MIN_SAMPLED_FAULTS 1000

/* Of a long row of slow calls, only the first are recorded. */
#define MIN_CALL_SHARE 0.3
#define MIN_CALLS_OF_LONG_ROW 32

/* No driver needs a millisecond for this many. */
#define FEW_VERTICES 4096

#define MIN_COMPILER_SHARE 0.1

/* What the samples at one line can differ in. */
struct circumstances {
   enum activity activity;
   bool is_in_gl;
   char *target;
};

struct driver_sample {
   const struct location *call;
   double weight;
   bool is_in_compiler;
};

struct sample_inquiry {
   const struct place_search *search;
   bool only_in_gl;
   struct call_tree faulting;
   ARRAY(struct circumstances) circumstances;
   int64_t guessed_stack; /* the last one that had a guess, or 0 */
   ARRAY(struct driver_sample) in_driver;
};

static char *
copy_text(const char *text)
{
   return must_allocate(strdup(text));
}

static void
set_stack(struct place *place, const struct chain *chain)
{
   size_t size = chain->length * sizeof(const struct location *);

   place->stack = size ? memcpy(must_allocate(malloc(size)), chain->at, size) : NULL;
   place->depth = chain->length;
   place->num_certain = chain->num_certain;
   place->own = chain_find_place(chain);
}

static int64_t
find_circumstances(struct sample_inquiry *inquiry, const struct sampled_stack *sample,
                   bool is_in_gl)
{
   for (uint32_t i = inquiry->circumstances.count; i--;) {
      const struct circumstances *known = &inquiry->circumstances.items[i];

      if (known->activity == sample->activity && known->is_in_gl == is_in_gl &&
          strcmp(known->target, sample->target) == 0)
         return i;
   }
   must_succeed(array_push(&inquiry->circumstances, (struct circumstances){
                                                       sample->activity,
                                                       is_in_gl,
                                                       copy_text(sample->target),
                                                    }));
   return inquiry->circumstances.count - 1;
}

static bool
is_in_compiler(const struct chain *chain)
{
   for (unsigned i = 0; i < chain->length; i++) {
      const char *module = chain->at[i]->function->module;

      if (module && (fnmatch("libLLVM*", basename(module), 0) == 0 ||
                     fnmatch("libnvidia-g*comp.*", basename(module), 0) == 0))
         return true;
   }
   return false;
}

static void
add_sample(void *data, const struct sampled_stack *sample)
{
   struct sample_inquiry *inquiry = data;
   struct profile *profile = inquiry->search->profile;
   struct chain chain;

   code_expand(inquiry->search->code, sample->stack, &chain);

   bool was_in_compiler = is_in_compiler(&chain), is_in_gl = chain_leave_gl(&chain) != OWNER_USER;
   if (sample->activity == ACTIVITY_RUNNING && is_in_gl && chain.length)
      must_succeed(
         array_push(&inquiry->in_driver,
                    (struct driver_sample){chain.at[0], sample->weight, was_in_compiler}));
   if (chain.num_certain < chain.length)
      inquiry->guessed_stack = sample->stack;
   if (is_in_gl || !inquiry->only_in_gl)
      call_tree_add_slow(sample->activity == ACTIVITY_RUNNING    ? &profile->running
                         : sample->activity == ACTIVITY_FAULTING ? &inquiry->faulting
                                                                 : &profile->sleeping,
                         &chain, sample->weight, find_circumstances(inquiry, sample, is_in_gl));
}

/* The tree does not keep which callers were a guess, so that is taken from a sample. */
static void
mark_guess(const struct sample_inquiry *inquiry, struct chain *chain)
{
   struct chain guessed;

   code_expand(inquiry->search->code, inquiry->guessed_stack, &guessed);
   for (unsigned i = 0; guessed.length && i < chain->length; i++) {
      if (guessed.num_certain < guessed.length && chain->at[i] == guessed.at[guessed.num_certain])
         chain->num_certain = MIN2(chain->num_certain, i);
   }
}

struct lead {
   struct excess excess;
   struct chain chain;
   bool is_enough;
};

/* On a busy machine, work is drawn out by waits for a CPU, which give no samples. Here and below,
 * fmin() and fmax() pass over a counter that was not recorded. */
static double
added_work(const struct stutter *stutter)
{
   double delay = stutter_delay(stutter);
   double added =
      stutter->frame.evidence.of[EVIDENCE_THREAD_TIME] - stutter->usual.of[EVIDENCE_THREAD_TIME];

   return fmax(fmin(added, delay), delay - fmax(stutter->verdict.run_queue_time, 0));
}

static double
usual_work(const struct stutter *stutter)
{
   return fmin(stutter->usual.of[EVIDENCE_THREAD_TIME], stutter->usual.of[EVIDENCE_DURATION]);
}

static void
find_lead(struct lead *lead, struct call_tree *tree, double usual, double needed)
{
   lead->excess = call_tree_find_excess(tree, usual, &lead->chain);
   lead->is_enough = lead->chain.length && lead->excess.weight >= needed;
}

static void
follow_samples(struct place *place, struct sample_inquiry *inquiry, const struct stutter *stutter)
{
   const struct verdict *verdict = &stutter->verdict;
   const double *usual = stutter->usual.of, *seen = stutter->frame.evidence.of;
   struct profile *profile = inquiry->search->profile;
   struct lead running, sleeping, faulting, *best;

   double share = verdict->cause == CAUSE_UNKNOWN ? MIN_SHARE_WITHOUT_CAUSE : MIN_SAMPLED_SHARE;
   bool is_wait = verdict->cause >= CAUSE_GPU_WAIT && verdict->cause <= CAUSE_OFF_CPU;
   double delay = stutter_delay(stutter);
   double faults = seen[EVIDENCE_MINOR_FAULTS] - usual[EVIDENCE_MINOR_FAULTS];

   find_lead(
      &running, &profile->running, usual_work(stutter),
      fmax(MIN_SAMPLED_TIME, (is_wait ? MIN_SHARE_WITHOUT_CAUSE : share) * added_work(stutter)));
   find_lead(&sleeping, &profile->sleeping,
             usual[EVIDENCE_DURATION] - fmax(usual[EVIDENCE_THREAD_TIME], 0),
             fmax(MIN_SAMPLED_TIME, share * delay));
   find_lead(&faulting, &inquiry->faulting, fmax(usual[EVIDENCE_MINOR_FAULTS], 0),
             fmax(MIN_SAMPLED_FAULTS, share * faults));

   if (verdict->faults_are_major)
      best = &sleeping;
   else if (verdict->suspect == CAUSE_PAGE_FAULTS && faulting.is_enough)
      best = &faulting;
   else if (verdict->cause == CAUSE_PROGRAM || verdict->cause == CAUSE_PAGE_FAULTS)
      best = &running;
   else
      best = running.excess.weight > sleeping.excess.weight ? &running : &sleeping;
   if (!best->is_enough)
      return;

   const struct circumstances *circumstances = &inquiry->circumstances.items[best->excess.tag];
   if (best == &sleeping)
      mark_guess(inquiry, &best->chain);
   set_stack(place, &best->chain);
   place->activity = circumstances->activity;
   place->is_in_gl = circumstances->is_in_gl;
   place->target = circumstances->target[0] ? copy_text(circumstances->target) : NULL;
}

/* The slow calls from one stack. */
struct call_total {
   int64_t stack;
   double time;
   unsigned count;
   double longest;
   int64_t time_of_longest;
};

struct call_inquiry {
   const char *kind; /* or NULL for any */
   ARRAY(struct call_total) totals;
   const struct call_total *best;
   struct place *place;
   int64_t vertices;
};

static void
add_call(void *data, const struct recorded_call *call)
{
   struct call_inquiry *inquiry = data;
   uint32_t i = 0;

   if (inquiry->kind && strcmp(call->kind, inquiry->kind) != 0)
      return;

   while (i < inquiry->totals.count && inquiry->totals.items[i].stack != call->stack)
      i++;
   if (i == inquiry->totals.count)
      must_succeed(array_push(&inquiry->totals, (struct call_total){call->stack}));

   struct call_total *total = &inquiry->totals.items[i];
   total->time += call->duration;
   total->count++;
   if (call->duration > total->longest) {
      total->longest = call->duration;
      total->time_of_longest = call->time;
   }
}

static void
take_call(void *data, const struct recorded_call *call)
{
   struct call_inquiry *inquiry = data;
   struct place *place = inquiry->place;

   if (call->time != inquiry->best->time_of_longest || place->call)
      return;

   place->call = copy_text(call->function);
   place->is_shader_work = strcmp(call->kind, cause_name(CAUSE_SHADER)) == 0;
   inquiry->vertices = call->vertices;
   if (call->object.kind[0]) {
      place->object = call->object;
      place->object.kind = copy_text(call->object.kind);
      place->object.label = copy_text(call->object.label);
      place->object.format = copy_text(call->object.format);
      place->object.source = copy_text(call->object.source);
      place->object.hash = copy_text(call->object.hash);
   }
}

static bool
explains(const struct call_inquiry *inquiry, const struct stutter *stutter)
{
   const struct verdict *verdict = &stutter->verdict;
   const struct call_total *best = inquiry->best;

   /* These calls were quick, so with several nothing tells which one kept the driver busy. */
   if (verdict->is_on_driver_thread && verdict->cause == CAUSE_SHADER &&
       best->time < MIN_CALL_SHARE * verdict->time)
      return inquiry->totals.count == 1 && best->count == 1;

   if (verdict->cause <= CAUSE_SWAP)
      return best->time > stutter->usual.of[verdict->cause] &&
             (best->time >= MIN_CALL_SHARE * verdict->time || best->count >= MIN_CALLS_OF_LONG_ROW);

   /* Any call is slow if its thread loses the CPU in it. */
   return best->time - fmax(verdict->run_queue_time, 0) >
          fmax(usual_work(stutter), MIN_CALL_SHARE * added_work(stutter));
}

/* Takes the calls from the stack with the most time, if they explain the stutter. Returns the
 * vertices of the longest. */
static int64_t
follow_calls(struct place *place, const struct place_search *search, const struct stutter *stutter,
             struct stretch stretch, const char *kind)
{
   struct call_inquiry inquiry = {kind, .place = place};
   struct chain chain;

   samples_visit_calls(search->reader, stretch, add_call, &inquiry);
   array_foreach (total, &inquiry.totals) {
      if (!inquiry.best || total->time > inquiry.best->time)
         inquiry.best = total;
   }

   if (inquiry.best && explains(&inquiry, stutter)) {
      place_finish(place);
      samples_visit_calls(search->reader, stretch, take_call, &inquiry);
      code_expand(search->code, inquiry.best->stack, &chain);
      chain_leave_gl(&chain);
      set_stack(place, &chain);
      place->is_in_gl = true;
   }
   free(inquiry.totals.items);
   return inquiry.vertices;
}

/* Whether the driver's compiler explains the time at the place. A draw is also slow if it is heavy
 * or waits, and a frame that is slow for another reason can have compiles elsewhere. */
static bool
was_recompile(const struct place *place, const struct sample_inquiry *inquiry,
              const struct stutter *stutter, int64_t vertices)
{
   enum cause suspect = stutter->verdict.suspect;
   double in_driver = 0, in_compiler = 0, in_compiler_anywhere = 0;

   if (!place->stack || !place->is_in_gl || place->activity > ACTIVITY_FAULTING)
      return false;

   array_foreach (sample, &inquiry->in_driver) {
      in_compiler_anywhere += sample->is_in_compiler ? sample->weight : 0;
      if (sample->call == place->stack[0]) {
         in_driver += sample->weight;
         in_compiler += sample->is_in_compiler ? sample->weight : 0;
      }
   }

   /* A new scene's compiles are spread over many lines, and among its programs' first draws. */
   if (in_compiler_anywhere >= fmax(MIN_SAMPLED_TIME, stutter_delay(stutter) / 2))
      return true;
   if (place->is_shader_work)
      return false;
   if (in_compiler >= fmax(MIN_SAMPLED_TIME, MIN_COMPILER_SHARE * added_work(stutter)))
      return 3 * in_compiler >= in_driver;

   return (suspect == CAUSE_PROGRAM || suspect == CAUSE_PAGE_FAULTS) && vertices > 0 &&
          vertices <= FEW_VERTICES && !inquiry->search->draws_rasterize;
}

void
place_init(struct place *place, const struct place_search *search, const struct stutter *stutter,
           struct stretch stretch)
{
   const struct verdict *verdict = &stutter->verdict;
   struct sample_inquiry inquiry = {search, .only_in_gl = verdict->cause <= CAUSE_SWAP};

   *place = (struct place){0};

   /* The thread only waits for the driver's, in whichever call comes next. */
   if (!verdict->is_on_driver_thread) {
      samples_visit_late(search->reader, stretch, add_sample, &inquiry);
      follow_samples(place, &inquiry, stutter);
   }

   if (verdict->cause <= CAUSE_SWAP) {
      follow_calls(place, search, stutter, stretch, cause_name(verdict->cause));
   } else if (!place->stack || place->is_in_gl || !place->stack[0]->function->module) {
      int64_t vertices = follow_calls(place, search, stutter, stretch, NULL);

      place->is_recompile = was_recompile(place, &inquiry, stutter, vertices);
   }

   array_foreach (circumstances, &inquiry.circumstances)
      free(circumstances->target);
   free(inquiry.circumstances.items);
   free(inquiry.in_driver.items);
   call_tree_finish(&inquiry.faulting);
}

void
place_finish(struct place *place)
{
   const struct gl_object *object = &place->object;

   free((char *)object->kind);
   free((char *)object->label);
   free((char *)object->format);
   free((char *)object->source);
   free((char *)object->hash);
   free(place->stack);
   free(place->target);
   free(place->call);
   *place = (struct place){0};
}

#define KEY_LENGTH 5

/* The line to change, the library that it called, and who called its function, since a helper can
 * serve many callers. Where the thread ran in that function itself, chance decides the line. */
static void
identify(const struct place *place, uint64_t key[KEY_LENGTH])
{
   unsigned inner = 0;

   memset(key, 0, KEY_LENGTH * sizeof(*key));
   while (inner < place->own && place->stack[inner]->function->owner == OWNER_RUNTIME)
      inner++;
   if (place->depth)
      key[4] = (uintptr_t)place->stack[inner]->function->module;

   for (unsigned i = 0; i < 2 && place->own + i < place->depth; i++) {
      const struct location *location = place->stack[place->own + i];
      bool is_exact =
         i || place->is_in_gl || place->activity > ACTIVITY_FAULTING || inner < place->own;

      key[2 * i] = location->function->index + 1;
      key[2 * i + 1] = is_exact ? location_key(location) : 0;
   }
}

int
place_compare(const struct place *a, const struct place *b)
{
   uint64_t keys[2][KEY_LENGTH];

   identify(a, keys[0]);
   identify(b, keys[1]);
   return memcmp(keys[0], keys[1], sizeof(*keys));
}
