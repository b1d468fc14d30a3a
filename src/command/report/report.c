/* SPDX-License-Identifier: MIT */
#include "command/report/report.h"

#include "command/output/span_tables.h"
#include "command/report/page/page_config.h"
#include "command/subcommand.h"

/* The chart still shows the others as spikes. */
#define MAX_STUTTERS_ON_PAGE 1000

#define MAX_SPANS_PRINTED 5

static void
print_spans(const struct report *report)
{
   span_tables_print(stdout, &report->findings.spans, MAX_SPANS_PRINTED);
}

static void
add_spans(const struct report *report, json_t *object)
{
   span_tables_add_json(&report->findings.spans, object);
}

static const struct report_section spans_section = {print_spans, add_spans};

static const struct report_section *const sections[] = {
   &overview_section,      &stutters_section,  &passes_section,
   &pass_counters_section, &functions_section, &spans_section,
};

static json_t *
gather_json(const struct report *report)
{
   json_t *object = must_allocate(json_object());

   for (size_t i = 0; i < ARRAY_SIZE(sections); i++)
      sections[i]->add_json(report, object);
   return object;
}

json_t *
report_json(const struct reader *reader, struct window_choice choice)
{
   struct report report = {reader, .max_stutters = UINT32_MAX};

   findings_init(&report.findings, reader, choice);
   json_t *object = gather_json(&report);
   findings_finish(&report.findings);
   return object;
}

static void
print_report(const struct reader *reader, struct window_choice choice, int64_t frame, bool as_json)
{
   struct report report = {reader, .max_stutters = UINT32_MAX};

   findings_init(&report.findings, reader, choice);
   if (frame >= 0) {
      report_frame(&report, frame, as_json);
   } else if (as_json) {
      json_print(stdout, gather_json(&report));
   } else {
      for (size_t i = 0; i < ARRAY_SIZE(sections); i++)
         sections[i]->print(&report);
   }
   findings_finish(&report.findings);
}

#if HAVE_HTML
struct page_inputs {
   struct findings *findings;
   struct timeline timeline;
};

static void
add_frame_to_page(void *data, const struct frame *frame)
{
   struct page_inputs *inputs = data;

   findings_add_frame(inputs->findings, frame);
   timeline_add(&inputs->timeline, frame);
}
#endif

static void
write_page(const struct reader *reader, struct window_choice choice, const char *path)
{
#if HAVE_HTML
   struct report report = {reader, .max_stutters = MAX_STUTTERS_ON_PAGE};
   struct page_inputs inputs = {&report.findings};
   const struct windows *windows = &report.findings.origin.windows;

   findings_begin(&report.findings, reader, choice);
   timeline_init(&inputs.timeline, reader, windows->chosen);
   frames_visit(reader, (struct frame_query){windows_chosen_id(windows)}, add_frame_to_page,
                &inputs);
   timeline_close_point(&inputs.timeline);
   findings_conclude(&report.findings, reader);

   redirect_output(path);
   report_print_page(&report, &inputs.timeline, gather_json(&report));
   findings_finish(&report.findings);
   timeline_finish(&inputs.timeline);
#else
   fail("this glperfmon was built without --html, which needs dygraphs and -Dhtml=enabled");
#endif
}

static int64_t
parse_frame(const char *text)
{
   char *end;
   long long number = strtoll(text, &end, 10);

   if (end == text || end[strspn(end, " ")] || number < 0)
      fail("--frame takes the number of a frame, not '%s'", text);
   return number;
}

static int
run_report(int argc, char **argv)
{
   static const struct option options[] = {{"json", no_argument, NULL, 'j'},
                                           {"html", required_argument, NULL, 'H'},
                                           {"frame", required_argument, NULL, 'F'},
                                           {"draws", no_argument, NULL, 'D'},
                                           {"program", required_argument, NULL, 'P'},
                                           WINDOW_OPTIONS,
                                           RANGE_OPTIONS,
                                           HELP_OPTION,
                                           {0}};
   const char *page = NULL, *program = NULL;
   struct window_choice choice = {0};
   int64_t frame = -1;
   bool as_json = false, lists_draws = false;
   struct reader reader;

   for (int option;
        (option = command_next_option(&report_command, argc, argv, ":h", options)) != -1;) {
      if (option == 'j')
         as_json = true;
      else if (option == 'F')
         frame = parse_frame(optarg);
      else if (option == 'D')
         lists_draws = true;
      else if (option == 'P')
         program = optarg;
      else if (!take_window_option(&choice, option, optarg))
         page = optarg;
   }
   if (as_json && page)
      fail("report takes --json or --html, not both");
   if (frame >= 0 && page)
      fail("report takes --frame or --html, not both");
   if ((frame >= 0 || page) + lists_draws + (program != NULL) > 1)
      fail("report takes only one of --frame, --draws, --program and --html");

   reader_open(&reader, command_recording(&report_command, argc, argv));
   range_choose(&reader, choice);
   if (page)
      write_page(&reader, choice, page);
   else if (lists_draws)
      report_draws(&reader, choice, as_json);
   else if (program)
      report_program_source(&reader, program, as_json);
   else
      print_report(&reader, choice, frame, as_json);
   finish_output();
   reader_close(&reader);
   return 0;
}

const struct command report_command = {
   .name = "report",
   .arguments = "[FILE] [--frame N | --draws | --program NAME] [--json | --html OUT]",
   .summary = "Say which frames stutter and why, and which passes cost most",
   .details = "\n"
              "  --frame N            Give one frame's counters, slow GL calls and stacks\n"
              "  --draws              List the costliest draws\n"
              "  --program NAME       Print a shader program's source\n"
              "  --json               Print one JSON object, with every stutter and pass\n"
              "  --html OUT           Write a page with charts, which works offline\n" WINDOW_HELP
                 RANGE_HELP,
   .run = run_report,
};
