/* SPDX-License-Identifier: MIT */

/* `report --frame`: one frame's verdict, counters, slow GL calls and stacks. */
#include <math.h>

#include "command/analysis/frame_stacks.h"
#include "command/output/places.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"
#include "command/support/fail.h"

#define MAX_PRINTED_STACKS 5
#define MAX_PRINTED_CALLS 5
#define MAX_PRINTED_DEPTH 16
#define MAX_PRINTED_SOURCE_LINES 12
#define INDENT "              "

struct frame_report {
   const struct report *report;
   const struct code *code;
   bool as_json, was_found;
   json_t *calls;
   unsigned num_calls;
};

static const struct traced_stutter *
find_stutter(const struct report *report, const struct frame *frame)
{
   array_foreach (traced, &report->findings.places.stutters) {
      const struct stutter *stutter = traced->stutter;

      /* Between a judder's beats are frames that are not slow. */
      if (stutter->first_frame <= frame->id.number && frame->id.number <= stutter->last_frame &&
          (!stutter->is_judder ||
           frame->duration >= stutter->duration / stutter->num_frames * 0.75))
         return traced;
   }
   return NULL;
}

static void
print_stack(const struct location *const *stack, unsigned depth, unsigned num_certain)
{
   unsigned num_printed = 0, i = 0;

   for (; i < depth && num_printed < MAX_PRINTED_DEPTH; i++) {
      /* One line is enough for a run of calls inside a library that has no names. */
      if (i && !stack[i]->function->name && stack[i]->function == stack[i - 1]->function &&
          stack[i]->function->owner != OWNER_USER)
         continue;

      terminal_line(INDENT "%s%s", describe_location(stack[i]).text, i < num_certain ? "" : " ?");
      num_printed++;
   }
   if (i < depth)
      printf(INDENT "and %u more\n", depth - i);
}

static void
print_source(const char *source)
{
   for (int i = 0; *source && i < MAX_PRINTED_SOURCE_LINES; i++) {
      int length = (int)strcspn(source, "\r\n");

      terminal_line("%s%.*s", i ? "            " : "Source      ", MIN2(length, 100), source);
      source += length + strspn(source + length, "\r\n");
   }
   if (*source)
      puts("            and more, which --json has");
}

static void
print_verdict(const struct traced_stutter *traced)
{
   const struct place *place = &traced->place;
   struct sentence what = describe_place(place);

   terminal_line("Stutter     %s: %s", cause_name(traced->stutter->verdict.cause),
                 explain_stutter(traced).text);
   if (place->depth || what.text[0])
      terminal_line("Place       %s", what.text[0] ? what.text : "the program's own work");
   print_stack(place->stack, place->depth, place->num_certain);
   if (place->object.kind)
      print_source(place->object.source);
}

static void
print_counters(const struct reader *reader, const struct frame *frame)
{
   puts("\nCounters    that are not 0:");
   for (uint32_t i = 0; i < reader->counters.count; i++) {
      struct table_row row = {0};

      row_quantity(&row, 11, frame->values[i], reader->counters.items[i].unit);
      if (!isnan(frame->values[i]) && frame->values[i] != 0)
         terminal_line("%s  %s", row.text, shortened(reader->counters.items[i].name).text);
   }
}

static void
show_call(void *data, const struct recorded_call *call)
{
   struct frame_report *shown = data;
   struct table_row row = {0};
   struct chain chain;

   code_expand(shown->code, call->stack, &chain);
   if (shown->as_json) {
      json_array_append_new(
         shown->calls, json_pack("{so sI so so so}", "call", json_text(call->function), "time",
                                 (json_int_t)call->time, "duration", json_number(call->duration),
                                 "object", json_gl_object(&call->object), "stack",
                                 json_stack(chain.at, chain.length, chain.num_certain)));
   } else if (shown->num_calls++ < MAX_PRINTED_CALLS) {
      if (shown->num_calls == 1)
         puts("\nSlow calls  slowest first:");
      row_quantity(&row, 11, call->duration, "ns");
      terminal_line("%s  %s%s%s", row.text, shortened(call->function).text,
                    call->object.kind[0] ? ", " : "",
                    call->object.kind[0] ? describe_object(&call->object).text : "");
      if (chain.length)
         terminal_line(INDENT "%s", describe_location(chain.at[chain_find_place(&chain)]).text);
   }
}

static void
print_stacks(const struct code *code, const struct frame *frame, const struct frame_stacks *stacks)
{
   struct chain chain;

   if (!stacks->totals.count) {
      puts("\nStacks      none were taken in this frame");
      return;
   }

   printf("\nStacks      account for %s of %s; the first was taken %s into the frame\n",
          duration_of(fmin(stacks->sampled_time, frame->duration)).text,
          duration_of(frame->duration).text, duration_of(stacks->first_time - frame->time).text);
   for (uint32_t i = 0; i < MIN2(stacks->totals.count, MAX_PRINTED_STACKS); i++) {
      const struct stack_total *total = &stacks->totals.items[i];
      bool is_faults = total->activity == ACTIVITY_FAULTING;
      struct table_row row = {0};

      row_quantity(&row, 11, total->weight, is_faults ? "" : "ns");
      terminal_line("%s  %s", row.text,
                    is_faults ? "page faults"
                              : describe_activity(total->activity, total->target).text);
      code_expand(code, total->stack, &chain);
      print_stack(chain.at, chain.length, chain.num_certain);
   }
   if (stacks->totals.count > MAX_PRINTED_STACKS)
      printf("            and %u more, which --json has\n",
             stacks->totals.count - MAX_PRINTED_STACKS);
}

static json_t *
json_stacks(const struct code *code, const struct frame_stacks *stacks)
{
   json_t *list = json_array();
   struct chain chain;

   array_foreach (total, &stacks->totals) {
      code_expand(code, total->stack, &chain);
      json_array_append_new(list,
                            json_pack("{ss so so so}", "activity", activity_name(total->activity),
                                      "target", json_text(total->target[0] ? total->target : NULL),
                                      total->activity == ACTIVITY_FAULTING ? "faults" : "time",
                                      json_number(total->weight), "stack",
                                      json_stack(chain.at, chain.length, chain.num_certain)));
   }
   return list;
}

static json_t *
json_counters(const struct reader *reader, const struct frame *frame)
{
   json_t *counters = json_object();

   for (uint32_t i = 0; i < reader->counters.count; i++)
      json_object_set_new(counters, reader->counters.items[i].name, json_number(frame->values[i]));
   return counters;
}

static void
show_frame(void *data, const struct frame *frame)
{
   struct frame_report *shown = data;
   const struct report *report = shown->report;
   const struct traced_stutter *traced = find_stutter(report, frame);
   const struct stretch stretch = {report->findings.origin.windows.chosen->process,
                                   sqlite3_column_int64(frame->row, FRAME_THREAD), frame->time,
                                   frame->time + frame->duration};
   struct frame_stacks stacks;

   shown->was_found = true;
   frame_stacks_init(&stacks, report->reader, shown->code, stretch);
   if (shown->as_json) {
      shown->calls = json_array();
      samples_visit_calls(report->reader, stretch, show_call, shown);
      json_print(stdout,
                 json_pack("{sI sI so so so so so so}", "window", (json_int_t)frame->id.window,
                           "frame", (json_int_t)frame->id.number, "time", json_number(frame->time),
                           "duration", json_number(frame->duration), "stutter",
                           traced ? json_stutter(traced) : json_null(), "counters",
                           json_counters(report->reader, frame), "calls", shown->calls, "stacks",
                           json_stacks(shown->code, &stacks)));
   } else {
      printf("Frame       %lld, at %s: %s\n", (long long)frame->id.number,
             duration_of(frame->time).text, duration_of(frame->duration).text);
      if (traced)
         print_verdict(traced);
      print_counters(report->reader, frame);
      samples_visit_calls(report->reader, stretch, show_call, shown);
      if (shown->num_calls > MAX_PRINTED_CALLS)
         printf("            and %u more, which --json has\n",
                shown->num_calls - MAX_PRINTED_CALLS);
      print_stacks(shown->code, frame, &stacks);
   }
   frame_stacks_finish(&stacks);
}

void
report_frame(const struct report *report, int64_t number, bool as_json)
{
   const struct windows *windows = &report->findings.origin.windows;
   struct frame_report shown = {report, &report->findings.places.code, as_json};

   frames_visit_one(report->reader, (struct frame_id){windows_chosen_id(windows), number},
                    show_frame, &shown);
   if (!shown.was_found)
      fail("%s has no frame %lld%s", report->reader->path, (long long)number,
           windows->list.count > 1 ? " in that window" : "");
}
