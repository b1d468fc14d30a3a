/* SPDX-License-Identifier: MIT */

/* The report's steady CPU cost: the functions that healthy frames spend most in. */
#include <math.h>

#include "command/output/places.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"

#define MAX_PRINTED 6

/* With fewer, the ranking is mostly chance. */
#define MIN_SAMPLES_PRINTED 10

static const char *
name_gl_part(const struct function_cost *cost)
{
   return cost->owner == OWNER_DRIVER ? "GL driver" : "glperfmon";
}

static void
print_functions(const struct report *report)
{
   const struct profile *profile = &report->findings.places.profile;
   char *missing = reader_property(report->reader, "stacks_missing");

   if (profile->num_samples >= MIN_SAMPLES_PRINTED) {
      printf("\nCPU time    of the swapping thread, per healthy frame, from %s samples:\n",
             count_of(profile->num_samples).text);
      for (uint32_t i = 0; i < MIN2(profile->costs.count, MAX_PRINTED); i++) {
         const struct function_cost *cost = &profile->costs.items[i];
         struct table_row row = {0};

         row_quantity(&row, 11, cost->time, "ns");
         terminal_line("%s  %s", row.text,
                       !cost->function        ? name_gl_part(cost)
                       : cost->function->name ? describe_location(cost->line).text
                                              : describe_function(cost->function).text);
      }
   }
   if (missing[0]) {
      putchar('\n');
      terminal_line("Notice      %s", missing);
   }
   free(missing);
}

static void
add_functions(const struct report *report, json_t *object)
{
   char *missing = reader_property(report->reader, "stacks_missing");
   json_t *list = json_array();

   array_foreach (cost, &report->findings.places.profile.costs) {
      json_t *entry = cost->function ? json_location(cost->line)
                                     : json_pack("{ss sn sn sn sn}", "function", name_gl_part(cost),
                                                 "file", "line", "module", "address");

      json_object_set_new(entry, "time", json_number(round(cost->time)));
      json_object_set_new(entry, "samples", json_integer((json_int_t)cost->num_samples));
      json_array_append_new(list, entry);
   }
   json_object_set_new(object, "functions", list);
   json_object_set_new(object, "stacks_missing", json_text(missing[0] ? missing : NULL));
   free(missing);
}

const struct report_section functions_section = {print_functions, add_functions};
