/* SPDX-License-Identifier: MIT */

/* The report's passes and shader programs, costliest first. */
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"

#define MAX_PRINTED 6
#define COLUMN_WIDTH 11

/* A pass of start-up alone is given whole. */
static double
per_frame(const struct report *report, const struct pass *pass, enum pass_figure figure)
{
   bool in_startup = pass_is_startup_only(pass);
   const struct frame_times *frames = &report->findings.frames;
   uint64_t num_frames = in_startup ? 1 : MAX2(frames->num_frames - frames->has_startup, 1);

   return pass_total(pass, figure, in_startup) / (double)num_frames;
}

static void
print_table(const struct report *report, const char *title, const struct passes *passes)
{
   const struct pass *pass = passes->table;
   unsigned count = HASH_COUNT(passes->table);
   struct table_row headings = {0};

   printf("\n%-12s%s, by %s time. %s:\n", title, count_of(count).text,
          passes->has_gpu_time ? "GPU" : "CPU",
          count > MAX_PRINTED ? "The costliest, per frame" : "Per frame");
   for (int i = 0; i < PASS_FIGURE_COUNT; i++)
      row_text(&headings, COLUMN_WIDTH, pass_figures[i].name);
   terminal_line("%s", headings.text);

   for (int rank = 0; pass && rank < MAX_PRINTED; rank++, pass = pass->hh.next) {
      struct table_row row = {0};

      for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++)
         row_quantity(&row, COLUMN_WIDTH, per_frame(report, pass, i), pass_figures[i].unit);
      terminal_line("%s  %s%s", row.text, shortened(pass->name).text,
                    pass_is_startup_only(pass) ? " (start-up only, in all)"
                    : pass->spans_frames       ? " (spans frames)"
                                               : "");
   }
}

static void
print_passes(const struct report *report)
{
   const struct findings *findings = &report->findings;

   if (findings->passes.table)
      print_table(report, "Passes", &findings->passes);
   else if (findings->origin.renderer[0] && findings->passes.num_probes)
      printf("\nPasses      none: nothing was drawn in a probe frame\n");
   else if (findings->origin.renderer[0])
      printf("\nPasses      unknown: no frame was probed; record with --probes always\n");

   if (findings->programs.table) {
      print_table(report, "Programs", &findings->programs);
      printf("            From %s probe frame%s. --program NAME prints a source, and --draws lists "
             "draws.\n",
             count_of(findings->programs.num_probes).text,
             findings->programs.num_probes == 1 ? "" : "s");
   }
}

static json_t *
json_pass(const struct report *report, const struct pass *pass)
{
   bool in_startup = pass_is_startup_only(pass);
   json_t *object =
      json_pack("{so sb sb sI}", "name", json_text(pass->name), "spans_frames", pass->spans_frames,
                "startup_only", in_startup, "runs", (json_int_t)pass_runs(pass, in_startup));
   json_t *means = json_object();

   for (enum pass_figure i = 0; i < PASS_FIGURE_COUNT; i++) {
      json_object_set_new(object, pass_figures[i].key,
                          json_number(round(pass_total(pass, i, in_startup))));
      json_object_set_new(means, pass_figures[i].key,
                          json_number(in_startup ? NAN : per_frame(report, pass, i)));
   }
   json_object_set_new(object, "per_frame", means);
   return object;
}

static json_t *
json_list(const struct report *report, const struct passes *passes)
{
   json_t *list = json_array();

   for (const struct pass *pass = passes->table; pass; pass = pass->hh.next)
      json_array_append_new(list, json_pass(report, pass));
   return list;
}

static void
add_passes(const struct report *report, json_t *object)
{
   const struct passes *passes = &report->findings.passes;
   enum pass_figure rank = passes->has_gpu_time ? PASS_FIGURE_GPU_TIME : PASS_FIGURE_CPU_TIME;

   json_object_set_new(object, "probes", json_integer(passes->num_probes));
   json_object_set_new(object, "passes_ranked_by", json_string(pass_figures[rank].key));
   json_object_set_new(object, "passes", json_list(report, passes));
   json_object_set_new(object, "programs", json_list(report, &report->findings.programs));
}

const struct report_section passes_section = {print_passes, add_passes};
