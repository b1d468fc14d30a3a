/* SPDX-License-Identifier: MIT */

/* The report's stutters, each with its cause and the evidence in words. */
#include "command/output/places.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"
#include "command/support/fail.h"

#define MAX_PRINTED 8

/* Places line up after the words before them, if those are no longer than this. */
#define MAX_ALIGNED_WIDTH 64

static void
name_shader_work(struct sentence *sentence, const double *seen)
{
   double links = seen[EVIDENCE_LINKS], compiles = seen[EVIDENCE_COMPILES];

   if (links == 0 && compiles == 0)
      say(sentence, "first draw with a new program");
   else if (links > 0)
      say(sentence, "the build and first draw of %s new program%s", quantity(links, "").text,
          links == 1 ? "" : "s");
   else
      say(sentence, "compiles and first draws");
}

static void
name_transfer(struct sentence *sentence, const char *verb, double bytes)
{
   say(sentence, "%s %s", verb, bytes > 0 ? quantity(bytes, "bytes").text : "data");
}

static void
explain_call(struct sentence *sentence, const struct stutter *stutter)
{
   const double *seen = stutter->frame.evidence.of;
   const struct verdict *verdict = &stutter->verdict;
   enum cause call = verdict->cause;

   if (verdict->is_on_other_thread) {
      say(sentence, "the thread waited while another %s for %s",
          call == CAUSE_SHADER ? "compiled" : "uploaded", duration_of(verdict->time).text);
      return;
   }
   if (verdict->is_in_untimed_call) {
      say(sentence, "the thread waited an extra %s %s", duration_of(verdict->time).text,
          call == CAUSE_DRIVER ? "in the GL driver" : "for rendering");
      return;
   }
   if (verdict->is_in_first_draw) {
      say(sentence, "the first clear or draw waited an extra %s for a buffer",
          duration_of(verdict->time).text);
      return;
   }

   if (call == CAUSE_SHADER)
      name_shader_work(sentence, seen);
   else if (call == CAUSE_UPLOAD)
      name_transfer(sentence, "uploading",
                    fmax(seen[EVIDENCE_BUFFER_BYTES], 0) + fmax(seen[EVIDENCE_TEXTURE_BYTES], 0) +
                       fmax(seen[EVIDENCE_MAPPED_BYTES], 0));
   else if (call == CAUSE_READBACK)
      name_transfer(sentence, "reading back", seen[EVIDENCE_READBACK_BYTES]);
   else
      say(sentence, call == CAUSE_SWAP     ? "the swap"
                    : call == CAUSE_DRIVER ? "the driver's thread"
                                           : "waiting for the GPU");

   if (verdict->is_on_driver_thread) {
      say(sentence, " took %s, on the driver's thread", duration_of(verdict->time).text);
      return;
   }
   say(sentence, " took %s", duration_of(seen[call]).text);
   if (stutter->usual.of[call] > seen[call] / 20)
      say(sentence, ", usually %s", duration_of(stutter->usual.of[call]).text);
}

static void
explain_thread(struct sentence *sentence, const struct stutter *stutter)
{
   const struct verdict *verdict = &stutter->verdict;
   const double *seen = stutter->frame.evidence.of;
   double work =
      MIN2(verdict->time, seen[EVIDENCE_THREAD_TIME] - stutter->usual.of[EVIDENCE_THREAD_TIME]);

   if (verdict->faults_are_major) {
      say(sentence, "%s spent waiting, with %s faults that read a disk",
          duration_of(verdict->time).text, quantity(seen[EVIDENCE_MAJOR_FAULTS], "").text);
   } else if (verdict->suspect == CAUSE_OFF_CPU) {
      say(sentence, "the thread %s for an extra %s",
          isnan(verdict->run_queue_time)                 ? "slept or waited"
          : verdict->run_queue_time >= verdict->time / 2 ? "waited for a CPU"
                                                         : "slept",
          duration_of(verdict->time).text);
   } else {
      say(sentence, "%s of extra CPU work", duration_of(work).text);
      if (verdict->cause != CAUSE_PROGRAM)
         say(sentence, " with %s page faults", quantity(seen[EVIDENCE_MINOR_FAULTS], "").text);
      if (verdict->time > 1.25 * work)
         say(sentence, ", and %s waiting for a CPU", duration_of(verdict->time - work).text);
   }
}

static void
say_jump(struct sentence *sentence, const struct traced_stutter *traced)
{
   static const char *const words[EVIDENCE_COUNT] = {
      [EVIDENCE_FRAGMENTS] = "fragments", [EVIDENCE_SAMPLES] = "samples",
      [EVIDENCE_VERTICES] = "vertices",   [EVIDENCE_DISPATCHES] = "dispatches",
      [EVIDENCE_DRAWS] = "draws",
   };
   const struct verdict *verdict = &traced->stutter->verdict;

   if (verdict->jump_ratio > 0)
      say(sentence, "; %s (%s) rose %s times", words[verdict->jumped],
          evidence_counter_name(verdict->jumped),
          count_of((uint64_t)round(fmin(verdict->jump_ratio, 1e18))).text);
   if (traced->stutter->earlier_heavy_frame)
      say(sentence, " in frame %lld", (long long)traced->stutter->earlier_heavy_frame);
   if (traced->rise)
      say(sentence, ", most in the pass '%s'", shortened(traced->rise->name).text);
}

/* With no count to blame, this tells slower rendering from a wait for the display. */
static void
say_gpu_time(struct sentence *sentence, const struct stutter *stutter)
{
   const struct verdict *verdict = &stutter->verdict;

   if (verdict->jump_ratio > 0 || !verdict_has_busier_gpu(verdict) ||
       (verdict->cause != CAUSE_SWAP && verdict->cause != CAUSE_GPU_WAIT))
      return;

   if (isnan(stutter->frame.evidence.of[EVIDENCE_FRAGMENTS]))
      say(sentence, "; the GPU was busy for an extra %s", duration_of(verdict->gpu_busy_time).text);
   else
      say(sentence, "; the GPU took an extra %s, with no jump in fragments",
          duration_of(verdict->gpu_busy_time).text);
}

static void
say_task(struct sentence *sentence, const struct culprit *task)
{
   if (task->name)
      say(sentence, "; the task '%s' ran for %s%s", shortened(task->name).text,
          duration_of(task->time).text, task->is_on_other_thread ? " on another thread" : "");
}

struct sentence
explain_stutter(const struct traced_stutter *traced)
{
   const struct stutter *stutter = traced->stutter;
   const struct verdict *verdict = &stutter->verdict;
   struct sentence sentence = {""};

   if (stutter->frame.is_unfinished)
      say(&sentence, "the frame never finished%s", verdict->doubt ? "" : ": ");

   if (stutter->frame.is_unfinished && verdict->doubt)
      return sentence;
   if (verdict->doubt == DOUBT_NO_CALL_TIMES)
      say(&sentence, "the times of GL calls were not all recorded (-e api)");
   else if (verdict->doubt == DOUBT_NO_THREAD_TIME)
      say(&sentence, "it was outside GL calls, and the thread was not recorded (-e cpu)");
   else if (verdict->doubt == DOUBT_SPREAD)
      say(&sentence, "no one cause stands out; %s added %s of %s", cause_name(verdict->suspect),
          duration_of(verdict->time).text, duration_of(stutter_delay(stutter)).text);
   else if (traced->place.is_recompile)
      say(&sentence, "the driver compiled in a draw, for %s", duration_of(verdict->time).text);
   else if (verdict->cause <= CAUSE_SWAP)
      explain_call(&sentence, stutter);
   else
      explain_thread(&sentence, stutter);

   say_jump(&sentence, traced);
   say_gpu_time(&sentence, stutter);
   say_task(&sentence, &traced->task);
   return sentence;
}

/* The place tells more than the counters do, unless it is only somewhere in the driver. */
static struct sentence
summarize(const struct traced_stutter *traced)
{
   const struct stutter *stutter = traced->stutter;
   struct sentence sentence = describe_place(&traced->place);

   if (!sentence.text[0] || stutter->verdict.is_on_other_thread ||
       (stutter->verdict.cause <= CAUSE_SWAP && !traced->place.object.kind &&
        !traced->place.is_recompile))
      return explain_stutter(traced);

   if (stutter->frame.is_unfinished)
      say(&sentence, "; the frame never finished");
   say_task(&sentence, &traced->task);
   return sentence;
}

static struct sentence
name_worst(const struct stutter_group *group)
{
   const struct stutter *stutter = group->worst->stutter;
   struct sentence sentence = {""};

   if (stutter->num_frames == 1)
      say(&sentence, "frame %lld", (long long)stutter->first_frame);
   else
      say(&sentence, "frames %lld-%lld", (long long)stutter->first_frame,
          (long long)stutter->last_frame);
   if (stutter->period)
      say(&sentence, ", %severy %u frames", stutter->is_judder ? "a judder " : "", stutter->period);
   say(&sentence, ": %s", summarize(group->worst).text);
   return sentence;
}

static void
print_groups(const struct stutter_group *groups, uint32_t count)
{
   size_t what_width = 0, cause_width = 0, count_width = 0;

   for (const struct stutter_group *group = groups; group < groups + count; group++) {
      size_t width = strlen(name_worst(group).text);

      if (group->worst->place.depth && width <= MAX_ALIGNED_WIDTH)
         what_width = MAX2(what_width, width);
      cause_width = MAX2(cause_width, strlen(cause_name(group->worst->stutter->verdict.cause)));
      count_width = MAX2(count_width, strlen(count_of(group->count).text));
   }

   for (const struct stutter_group *group = groups; group < groups + count; group++) {
      const struct place *place = &group->worst->place;
      struct table_row time = {0}, what = {0};

      row_quantity(&time, 11, group->time_lost, "ns");
      row_text(&what, place->depth ? -(int)what_width : 0, name_worst(group).text);
      terminal_line("%s  %*sx  %-*s %s%s%s", time.text, (int)count_width,
                    count_of(group->count).text, (int)cause_width,
                    cause_name(group->worst->stutter->verdict.cause), what.text,
                    place->depth ? "  " : "",
                    place->depth ? describe_location(place->stack[place->own]).text : "");
   }
}

static void
print_stutters(const struct report *report)
{
   const struct places *places = &report->findings.places;
   uint32_t num_groups = places->groups.count;

   if (!report->findings.frames.list.count)
      return;
   if (!num_groups) {
      puts("\nStutters    none");
      return;
   }

   printf("\nStutters    %s, from %s place%s%s\n", count_of(places->stutters.count).text,
          count_of(num_groups).text, num_groups == 1 ? "" : "s",
          num_groups > MAX_PRINTED ? ". The costliest:" : "");
   print_groups(places->groups.items, MIN2(num_groups, MAX_PRINTED));
}

json_t *
json_stutter(const struct traced_stutter *traced)
{
   const struct stutter *stutter = traced->stutter;
   const struct sample *frame = &stutter->frame;
   json_t *object = must_allocate(json_pack(
      "{sI sI sb sI sI sI sI so sb so so so so ss so so so}", "window",
      (json_int_t)frame->id.window, "context", (json_int_t)frame->context, "unfinished",
      frame->is_unfinished, "frame", (json_int_t)stutter->first_frame, "last_frame",
      (json_int_t)stutter->last_frame, "worst_frame", (json_int_t)stutter->worst_frame, "frames",
      (json_int_t)stutter->num_frames, "period",
      stutter->period ? json_integer(stutter->period) : json_null(), "judder", stutter->is_judder,
      "time", json_number(stutter->time), "duration", json_number(round(stutter->duration)),
      "usual_duration",
      json_number(round((stutter->duration - stutter->lost) / stutter->num_frames)), "lost",
      json_number(round(stutter->lost)), "cause", cause_name(stutter->verdict.cause), "evidence",
      json_text(explain_stutter(traced).text), "summary", json_text(summarize(traced).text), "task",
      json_text(traced->task.name)));

   json_add_place(object, &traced->place);
   return object;
}

static json_t *
json_group(const struct stutter_group *group)
{
   const struct traced_stutter *worst = group->worst;
   json_t *object = must_allocate(json_pack(
      "{ss sI so sI so}", "cause", cause_name(worst->stutter->verdict.cause), "count",
      (json_int_t)group->count, "time_lost", json_number(round(group->time_lost)), "frame",
      (json_int_t)worst->stutter->first_frame, "summary", json_text(summarize(worst).text)));

   json_add_place(object, &worst->place);
   return object;
}

static void
add_stutters(const struct report *report, json_t *object)
{
   const struct stutters *stutters = &report->findings.stutters;
   const struct places *places = &report->findings.places;
   json_t *counts = json_object(), *list = json_array(), *groups = json_array();

   for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
      json_object_set_new(counts, cause_name(cause), json_integer(stutters->num_by_cause[cause]));
   for (uint32_t i = 0; i < MIN2(places->stutters.count, report->max_stutters); i++)
      json_array_append_new(list, json_stutter(&places->stutters.items[i]));
   for (uint32_t i = 0; i < MIN2(places->groups.count, report->max_stutters); i++)
      json_array_append_new(groups, json_group(&places->groups.items[i]));
   json_object_set_new(object, "stutters_by_cause", counts);
   json_object_set_new(object, "stutters", list);
   json_object_set_new(object, "places", groups);
}

const struct report_section stutters_section = {print_stutters, add_stutters};
