/* SPDX-License-Identifier: MIT */

/* A report is a row of sections, each of which can give itself as text and as JSON. */
#ifndef COMMAND_REPORT_REPORT_H
#define COMMAND_REPORT_REPORT_H

#include "command/analysis/findings.h"
#include "command/analysis/timeline.h"
#include "command/output/sentence.h"
#include "command/support/json.h"

struct report {
   const struct reader *reader;
   struct findings findings;
   uint32_t max_stutters; /* to list in JSON */
};

struct report_section {
   void (*print)(const struct report *report);
   void (*add_json)(const struct report *report, json_t *object);
};

extern const struct report_section overview_section;
extern const struct report_section stutters_section;
extern const struct report_section passes_section;
extern const struct report_section pass_counters_section;
extern const struct report_section functions_section;

/* The evidence for a stutter's cause, and all that is known of it. */
struct sentence explain_stutter(const struct traced_stutter *traced);
json_t *json_stutter(const struct traced_stutter *traced);

/* Prints one frame of the chosen window in place of the sections. */
void report_frame(const struct report *report, int64_t number, bool as_json);

/* Each of these prints its answer in place of the sections. */
void report_draws(const struct reader *reader, struct window_choice choice, bool as_json);
void report_program_source(const struct reader *reader, const char *name, bool as_json);

/* The object that `report --json` prints, for the other subcommands that show findings. */
json_t *report_json(const struct reader *reader, struct window_choice choice);

/* Prints the HTML page around `json`, the sections' object, and releases that. */
void report_print_page(const struct report *report, const struct timeline *timeline, json_t *json);

#endif
