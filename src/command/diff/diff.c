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

static const char *
program_of(const struct run *run)
{
   const struct window *window = run->findings.origin.windows.chosen;

   return window ? window->process_name : "";
}

static void
gather_notices(struct diff *diff)
{
   const struct run *first = diff->comparison.runs;

   foreach_run (run, &diff->comparison) {
      const struct origin *origin = &run->findings.origin;
      bool have_frames = first->findings.frames.num_frames && run->findings.frames.num_frames;

      notice_if(diff, !have_frames, "a recording has no frames, so nothing compares per frame");
      notice_if(diff, have_frames && strcmp(program_of(first), program_of(run)) != 0,
                "the recordings are of different programs, or of programs with different names");
      notice_if(diff, have_frames && strcmp(first->findings.origin.renderer, origin->renderer) != 0,
                "the renderers differ, so times and the GPU's counts may differ for that alone");
      notice_if(diff, strcmp(first->findings.origin.frame_on, origin->frame_on) != 0,
                "the recordings end their frames on different calls");
      notice_if(diff, origin->num_dropped,
                "records were dropped while recording, and the figures lack them");
      array_foreach (notice, &origin->notices)
         notice_if(diff, true, *notice);
   }
}

static void
write_page(const struct diff *diff, const char *path)
{
#if HAVE_HTML
   const struct run *base = comparison_first_run(&diff->comparison, BASE),
                    *next = comparison_first_run(&diff->comparison, NEW);

   redirect_output(path);
   page_print_diff(diff_json(diff), &base->reader, base->findings.origin.windows.chosen,
                   &next->reader, next->findings.origin.windows.chosen);
#else
   fail(NO_PAGE);
#endif
}

enum format {
   FORMAT_TEXT,
   FORMAT_JSON,
   FORMAT_MARKDOWN,
};

static enum format
parse_format(const char *text)
{
   static const char *const names[] = {
      [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_MARKDOWN] = "markdown"};

   for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
      if (strcasecmp(text, names[i]) == 0)
         return i;
   }
   fail("--format takes text, json or markdown, not '%s'", text);
}

struct arguments {
   char *paths[SIDE_COUNT][MAX_RUNS_PER_SIDE];
   uint32_t counts[SIDE_COUNT];
   struct window_choice choice;
   enum format format;
   const char *page;
};

static void
add_path(struct arguments *arguments, int side, char *path)
{
   if (arguments->counts[side] == MAX_RUNS_PER_SIDE)
      fail("diff takes at most %d recordings a side", MAX_RUNS_PER_SIDE);
   arguments->paths[side][arguments->counts[side]++] = path;
}

/* Reads up to the end or a "--". A file belongs to the side that was last named. */
static void
parse_part(struct arguments *arguments, struct diff *diff, int argc, char **argv, int side)
{
   static const struct option options[] = {{"base", required_argument, NULL, 'b'},
                                           {"new", required_argument, NULL, 'n'},
                                           {"fail-above", required_argument, NULL, 'f'},
                                           {"all", no_argument, NULL, 'a'},
                                           {"format", required_argument, NULL, 'F'},
                                           {"json", no_argument, NULL, 'j'},
                                           {"html", required_argument, NULL, 'H'},
                                           WINDOW_OPTIONS,
                                           RANGE_OPTIONS,
                                           HELP_OPTION,
                                           {0}};

   for (int option;
        (option = command_next_option(&diff_command, argc, argv, "-:h", options)) != -1;) {
      if (option == 'b' || option == 'n')
         side = option == 'b' ? BASE : NEW;

      if (option == 1 || option == 'b' || option == 'n')
         add_path(arguments, side, optarg);
      else if (option == 'a')
         diff->shows_all = true;
      else if (option == 'j' || option == 'F')
         arguments->format = option == 'j' ? FORMAT_JSON : parse_format(optarg);
      else if (option == 'H')
         arguments->page = optarg;
      else if (!take_window_option(&arguments->choice, option, optarg))
         gates_add(&diff->gates, optarg);
   }
}

static void
parse_arguments(struct arguments *arguments, struct diff *diff, int argc, char **argv)
{
   uint32_t *counts = arguments->counts;

   parse_part(arguments, diff, argc, argv, BASE);

   /* After a file, "--" only parts the sides, and options may follow. */
   if (counts[BASE] && optind < argc) {
      argc -= optind - 1;
      argv += optind - 1;
      optind = 0;
      parse_part(arguments, diff, argc, argv, NEW);
   }
   for (int side = counts[BASE] ? NEW : BASE; optind < argc; optind++)
      add_path(arguments, side, argv[optind]);
   if (counts[BASE] == SIDE_COUNT && !counts[NEW])
      add_path(arguments, NEW, arguments->paths[BASE][--counts[BASE]]);

   if (!counts[BASE] || !counts[NEW])
      fail("diff takes two recordings, or several a side as BASE... -- NEW...");
   if (arguments->page && arguments->format != FORMAT_TEXT)
      fail("diff takes --html or another format, not both");
}

static int
run_diff(int argc, char **argv)
{
   static struct arguments arguments;
   static struct diff diff;
   char *paths[SIDE_COUNT * MAX_RUNS_PER_SIDE];

   parse_arguments(&arguments, &diff, argc, argv);
   memcpy(mempcpy(paths, arguments.paths[BASE], arguments.counts[BASE] * sizeof(*paths)),
          arguments.paths[NEW], arguments.counts[NEW] * sizeof(*paths));

   comparison_init(&diff.comparison, paths, arguments.counts, arguments.choice);
   gates_prepare(&diff.gates, &diff.comparison);
   comparison_read(&diff.comparison, arguments.choice);
   outcome_init(&diff.outcome, &diff.comparison);

   /* A run that crashed before its first frames has nothing to judge, and has failed all the same.
    */
   if (!diff.outcome.crashed || diff.outcome.crashed->num_frames)
      gates_judge(&diff.gates, &diff.comparison);
   gather_notices(&diff);

   if (arguments.page)
      write_page(&diff, arguments.page);
   else if (arguments.format == FORMAT_JSON)
      json_print(stdout, diff_json(&diff));
   else if (arguments.format == FORMAT_MARKDOWN)
      diff_print_markdown(&diff);
   else
      diff_print_text(&diff);
   finish_output();

   free(diff.notices.items);
   free(diff.outcome.findings.items);
   gates_finish(&diff.gates);
   comparison_finish(&diff.comparison);
   return diff_has_failed(&diff) ? STATUS_FAULT_FOUND : 0;
}

const struct command diff_command = {
   .name = "diff",
   .arguments = "[OPTION...] BASE... [--] NEW...",
   .summary = "Say what got worse or better between recordings, and fail on a regression",
   .details =
      "Several recordings a side, with -- between the sides, give a margin for each change.\n"
      "Ends with 1 if a gate fails or only a new run crashed, and with 2 if a gate has\n"
      "nothing to judge.\n\n"
      "  --fail-above COUNTER[:p10|:median|:p99]=N%\n"
      "                       Fail if it rose by more than N%. COUNTER may be frame-time,\n"
      "                       hitch_share, a group or a glob\n"
      "  --base FILE..., --new FILE...\n"
      "                       Another way to name the sides\n"
      "  --all                Show the rows that are the same too\n"
      "  --format FORMAT      text, markdown for a pull request, or json\n"
      "  --json               The same as --format json\n"
      "  --html OUT           Write a page that lays the runs over each other\n" WINDOW_HELP
         RANGE_HELP,
   .run = run_diff,
};
