/* SPDX-License-Identifier: MIT */

/* The report's stutters, each with its cause and the evidence in words. */
#include <stdarg.h>

#include "command/analysis/culprit.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"
#include "command/support/fail.h"

#define MAX_PRINTED 8
#define MAX_WITH_CULPRIT 1000

struct sentence {
   char text[512];
};

static void PRINTFLIKE(2, 3) say(struct sentence *sentence, const char *format, ...)
{
   size_t length = strlen(sentence->text);
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(sentence->text + length, sizeof(sentence->text) - length, format, arguments);
   va_end(arguments);
}

static void
name_shader_work(struct sentence *sentence, const double *seen)
{
   double links = seen[CLUE_LINKS], compiles = seen[CLUE_COMPILES];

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
   enum cause call = stutter->verdict.cause;

   if (call == CAUSE_SHADER)
      name_shader_work(sentence, seen);
   else if (call == CAUSE_UPLOAD)
      name_transfer(sentence, "uploading",
                    fmax(seen[CLUE_BUFFER_BYTES], 0) + fmax(seen[CLUE_TEXTURE_BYTES], 0));
   else if (call == CAUSE_READBACK)
      name_transfer(sentence, "reading back", seen[CLUE_READBACK_BYTES]);
   else
      say(sentence, call == CAUSE_SWAP ? "the swap" : "waiting for the GPU");

   say(sentence, " took %s", duration_of(seen[call]).text);
   if (stutter->usual.of[call] > seen[call] / 20)
      say(sentence, ", usually %s", duration_of(stutter->usual.of[call]).text);
}

static void
explain_thread(struct sentence *sentence, const struct stutter *stutter)
{
   const struct verdict *verdict = &stutter->verdict;
   const double *seen = stutter->frame.evidence.of;
   double work = MIN2(verdict->time, seen[CLUE_THREAD_TIME] - stutter->usual.of[CLUE_THREAD_TIME]);

   if (verdict->faults_are_major) {
      say(sentence, "%s spent waiting, with %s faults that read a disk",
          duration_of(verdict->time).text, quantity(seen[CLUE_MAJOR_FAULTS], "").text);
   } else if (verdict->suspect == CAUSE_OFF_CPU) {
      say(sentence, "the thread %s for an extra %s",
          verdict->was_preempted ? "waited for a CPU" : "slept or waited",
          duration_of(verdict->time).text);
   } else {
      say(sentence, "%s of extra CPU work", duration_of(work).text);
      if (verdict->cause != CAUSE_PROGRAM)
         say(sentence, " with %s page faults", quantity(seen[CLUE_MINOR_FAULTS], "").text);
      if (verdict->time > 1.25 * work)
         say(sentence, ", and %s waiting for a CPU", duration_of(verdict->time - work).text);
   }
}

/* Each is a search of the spans, so only the worst stutters get one. */
static struct culprit
find_culprit(const struct report *report, const struct stutter *stutter)
{
   bool is_worth_it = report->findings.spans.of_kind[SPAN_TASKS].count &&
                      stutter - report->findings.stutters.list.items < MAX_WITH_CULPRIT;

   return is_worth_it ? culprit_find(report->reader, stutter) : (struct culprit){0};
}

static struct sentence
explain(const struct stutter *stutter, const struct culprit *culprit)
{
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
   else if (verdict->cause <= CAUSE_SWAP)
      explain_call(&sentence, stutter);
   else
      explain_thread(&sentence, stutter);

   if (culprit->name)
      say(&sentence, "; the task '%s' ran for %s%s", shortened(culprit->name).text,
          duration_of(culprit->time).text, culprit->is_on_other_thread ? " on another thread" : "");
   return sentence;
}

static void
print_stutters(const struct report *report)
{
   const struct stutters *stutters = &report->findings.stutters;
   const char *separator = ":";

   if (!report->findings.frames.durations.count)
      return;

   printf("\nStutters    %s", stutters->list.count ? count_of(stutters->list.count).text : "none");
   for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
      if (stutters->num_by_cause[cause]) {
         printf("%s %s %s", separator, count_of(stutters->num_by_cause[cause]).text,
                cause_name(cause));
         separator = ",";
      }
   }
   puts(stutters->list.count > MAX_PRINTED ? ". The worst:" : "");

   for (uint32_t i = 0; i < MIN2(stutters->list.count, MAX_PRINTED); i++) {
      const struct stutter *stutter = &stutters->list.items[i];
      struct culprit culprit = find_culprit(report, stutter);

      terminal_line("  frame %lld: %s, %s: %s", (long long)stutter->frame.id.number,
                    duration_of(stutter->frame.evidence.of[CLUE_DURATION]).text,
                    cause_name(stutter->verdict.cause), explain(stutter, &culprit).text);
      free(culprit.name);
   }
}

static json_t *
json_stutter(const struct report *report, const struct stutter *stutter)
{
   const struct sample *frame = &stutter->frame;
   struct culprit culprit = find_culprit(report, stutter);
   json_t *object = must_allocate(
      json_pack("{sI sI sb sI so so so ss so so}", "window", (json_int_t)frame->id.window, "context", (json_int_t)frame->context, "unfinished", frame->is_unfinished, "frame",
                (json_int_t)frame->id.number, "time", json_number(frame->time), "duration",
                json_number(frame->evidence.of[CLUE_DURATION]), "usual_duration",
                json_number(round(stutter->usual.of[CLUE_DURATION])), "cause",
                cause_name(stutter->verdict.cause), "evidence",
                json_text(explain(stutter, &culprit).text), "task", json_text(culprit.name)));

   free(culprit.name);
   return object;
}

static void
add_stutters(const struct report *report, json_t *object)
{
   const struct stutters *stutters = &report->findings.stutters;
   json_t *counts = json_object(), *list = json_array();

   for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
      json_object_set_new(counts, cause_name(cause), json_integer(stutters->num_by_cause[cause]));
   for (uint32_t i = 0; i < MIN2(stutters->list.count, report->max_stutters); i++)
      json_array_append_new(list, json_stutter(report, &stutters->list.items[i]));
   json_object_set_new(object, "stutters_by_cause", counts);
   json_object_set_new(object, "stutters", list);
}

const struct report_section stutters_section = {print_stutters, add_stutters};
