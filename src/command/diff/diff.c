/* SPDX-License-Identifier: MIT */
#include "command/diff/diff.h"

#include "command/report/page/page.h"
#include "command/subcommand.h"

static void
notice_if(struct diff *diff, bool condition, const char *notice)
{
   array_foreach (given, &diff->notices)
      condition &= *given != notice;
   if (condition)
      must_succeed(array_push(&diff->notices, notice));
}

static void
gather_notices(struct diff *diff)
{
   const struct run *base = &diff->comparison.runs[BASE], *next = &diff->comparison.runs[NEW];
   bool have_frames = run_num_frames(base) && run_num_frames(next);

   notice_if(diff, !have_frames, "a recording has no frames, so nothing compares per frame");
   notice_if(diff, have_frames && strcmp(base->origin.renderer, next->origin.renderer) != 0,
             "the renderers differ, so times and the GPU's counts may differ for that alone");
   notice_if(diff, strcmp(base->origin.frame_on, next->origin.frame_on) != 0,
             "the recordings end their frames on different calls");
   notice_if(diff, base->origin.num_dropped || next->origin.num_dropped,
             "records were dropped while recording, and the figures lack them");
   for (const struct run *run = base; run <= next; run++) {
      array_foreach (notice, &run->origin.notices)
         notice_if(diff, true, *notice);
   }
}

static void
write_page(const struct diff *diff, const char *path)
{
#if HAVE_HTML
   const struct run *base = &diff->comparison.runs[BASE], *next = &diff->comparison.runs[NEW];

   redirect_output(path);
   page_print_diff(diff_json(diff), &base->reader, base->origin.windows.chosen, &next->reader,
                   next->origin.windows.chosen);
#else
   fail(NO_PAGE);
#endif
}

static int
run_diff(int argc, char **argv)
{
   static const struct option options[] = {{"fail-above", required_argument, NULL, 'f'},
                                           {"json", no_argument, NULL, 'j'},
                                           {"html", required_argument, NULL, 'H'},
                                           WINDOW_OPTIONS,
                                           RANGE_OPTIONS,
                                           HELP_OPTION,
                                           {0}};
   static struct diff diff;
   struct window_choice choice = {0};
   const char *page = NULL;
   bool as_json = false;

   for (int option;
        (option = command_next_option(&diff_command, argc, argv, ":h", options)) != -1;) {
      if (option == 'j')
         as_json = true;
      else if (option == 'H')
         page = optarg;
      else if (!take_window_option(&choice, option, optarg))
         gates_add(&diff.gates, optarg);
   }
   if (argc - optind != RUN_COUNT)
      fail("diff takes two recordings: glperfmon diff %s", diff_command.arguments);
   if (as_json && page)
      fail("diff takes --json or --html, not both");

   comparison_init(&diff.comparison, argv + optind, choice);
   gates_judge(&diff.gates, &diff.comparison);
   gather_notices(&diff);
   if (page)
      write_page(&diff, page);
   else if (as_json)
      json_print(stdout, diff_json(&diff));
   else
      diff_print_text(&diff);
   finish_output();

   free(diff.notices.items);
   gates_finish(&diff.gates);
   comparison_finish(&diff.comparison);
   return diff.gates.has_failed ? STATUS_FAULT_FOUND : 0;
}

const struct command diff_command = {
   .name = "diff",
   .arguments = "BASE NEW [--fail-above COUNTER=N%]... [--json | --html OUT]",
   .summary = "Compare two recordings per frame, and fail on a regression",
   .details = "Ends with 1 if a gate fails, and with 2 if one has nothing to judge.\n\n"
              "  --fail-above COUNTER=N%\n"
              "                       Fail if the counter rose by more than N%. COUNTER may be "
              "frame-time,\n"
              "                       a group or a glob\n"
              "  --json               Print one JSON object\n"
              "  --html OUT           Write a page that lays the runs over each other\n" WINDOW_HELP
                 RANGE_HELP,
   .run = run_diff,
};
