/* SPDX-License-Identifier: MIT */

/* The report's head: what ran, how fast, and what held it back. */
#include "command/output/origin.h"
#include "command/output/pace.h"
#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/report/report.h"

#define MAX_MARKS_PRINTED 6

static const struct {
   const char *name;
   unsigned percent;
} percentiles[] = {{"median", 50}, {"p90", 90}, {"p95", 95}, {"p99", 99}, {"max", 100}};

#define MAX_PHASES_PRINTED 5

static const char *
meaning_of(const struct bound_verdict *bound)
{
   static const char *const meanings[BOUND_COUNT] = {
      [BOUND_UNKNOWN] = "the times of GL calls or of the thread were not recorded (-e api,cpu)",
      [BOUND_CPU] = "work in the program and the driver",
      [BOUND_GPU] = "waiting for rendering to finish",
      [BOUND_SWAP] = "waiting for the display or presenting",
      [BOUND_OFF_CPU] = "asleep outside GL, as in a frame limiter or a wait for a page flip",
   };

   return bound->is_driver_thread ? "the driver's CPU work, on its own thread"
                                  : meanings[bound->winner];
}

static void
print_phases(const struct frame_times *times)
{
   if (times->phases.count < 2)
      return;

   printf("Phases      ");
   for (uint32_t i = 0; i < MIN2(times->phases.count, MAX_PHASES_PRINTED); i++)
      printf("%s%s from frame %lld", i ? ", " : "", duration_of(times->phases.items[i].median).text,
             (long long)times->phases.items[i].first_frame);
   if (times->phases.count > MAX_PHASES_PRINTED)
      printf(", and %s more", count_of(times->phases.count - MAX_PHASES_PRINTED).text);
   putchar('\n');
}

static void
print_frames(const struct findings *findings)
{
   const struct distribution *durations = &findings->frames.durations;
   const struct bound_verdict *bound = &findings->bound;

   printf(
      "Frames      %s in %s: %s, 1%% low %s; %.1f%% of the time was lost to stutters\nFrame time ",
      count_of(durations->count + findings->frames.probes_left_out.count).text,
      duration_of((double)durations->sum + findings->frames.probes_left_out.sum).text,
      quantity(frame_times_fps(&findings->frames), "fps").text,
      quantity(frame_times_low_fps(&findings->frames), "fps").text,
      100 * frame_times_hitch_share(&findings->frames));
   for (size_t i = 0; i < ARRAY_SIZE(percentiles); i++)
      printf("%s %s %s", i ? "," : "", percentiles[i].name,
             duration_of(distribution_percentile(durations, percentiles[i].percent)).text);

   putchar('\n');
   print_phases(&findings->frames);

   printf("Bound by    %s", bound_name(bound->winner));
   if (bound->winner != BOUND_UNKNOWN)
      printf(" for %.0f%% of the time", 100 * bound->share);
   printf(": %s", meaning_of(bound));
   if (!isnan(bound->gpu_busy_time))
      printf("; the GPU is busy for %s of %s", duration_of(bound->gpu_busy_time).text,
             duration_of(bound->frame_time).text);
   putchar('\n');
}

static void
print_overview(const struct report *report)
{
   const struct findings *findings = &report->findings;
   const struct origin *origin = &findings->origin;
   const struct window *window = origin->windows.chosen;
   struct short_text ending = describe_ending(origin);

   terminal_line("Command     %s%s%s", shortened(origin->command_line).text,
                 ending.text[0] ? "; " : "", ending.text);
   if (window && origin->renderer[0])
      terminal_line("Window      %s on %s", describe_window(window).text,
                    shortened(origin->renderer).text);
   else if (origin->renderer[0])
      terminal_line("Renderer    %s", shortened(origin->renderer).text);
   print_other_windows(stdout, "Also        ", &origin->windows);
   if (origin->range.is_set)
      printf("Range       %s\n", describe_range(&origin->range).text);
   for (uint32_t i = 0; i < MIN2(origin->marks.count, MAX_MARKS_PRINTED); i++)
      terminal_line("%-12s%s at %s", i ? "" : "Marks", shortened(origin->marks.items[i].name).text,
                    duration_of((double)origin->marks.items[i].time).text);
   if (origin->marks.count > MAX_MARKS_PRINTED)
      printf("%12sand %s more\n", "", count_of(origin->marks.count - MAX_MARKS_PRINTED).text);

   if (findings->frames.has_startup)
      printf("Start-up    %s in frame 0, which is left out below\n",
             duration_of(findings->frames.startup).text);

   if (findings->frames.durations.count)
      print_frames(findings);
   else if (findings->frames.num_probes)
      printf("Frames      only probe frames, whose times are not the program's\n");
   else if (window)
      printf("Frames      none after start-up%s\n",
             findings->frames.num_idle ? " but idle ones" : "");
   else if (origin->renderer[0])
      terminal_line("Frames      none: %s", advise_on_no_frames(origin).text);
   else if (ranking_is_empty(&findings->spans))
      printf("Frames      none\n");

   if (findings->frames.num_idle)
      printf("Idle        %s waiting for input, in %s frame%s, is left out above\n",
             duration_of(findings->frames.idle_time).text, count_of(findings->frames.num_idle).text,
             findings->frames.num_idle == 1 ? "" : "s");
   if (origin->num_dropped)
      printf("Dropped     %s records, which the figures lack\n",
             count_of(origin->num_dropped).text);
   array_foreach (notice, &origin->notices)
      printf("Notice      %s\n", *notice);
}

static json_t *
json_frame_time(const struct distribution *durations)
{
   json_t *object = json_pack("{so so}", "total", json_number((double)durations->sum), "mean",
                              json_number(distribution_mean(durations)));

   for (size_t i = 0; i < ARRAY_SIZE(percentiles); i++)
      json_object_set_new(object, percentiles[i].name,
                          json_number(distribution_percentile(durations, percentiles[i].percent)));
   return object;
}

static void
add_overview(const struct report *report, json_t *object)
{
   const struct findings *findings = &report->findings;
   const struct frame_times *frames = &findings->frames;
   json_int_t num_frames = frames->num_frames;
   bool has_frames = frames->durations.count;

   json_object_update_new(object, json_origin(&findings->origin));
   json_object_update_new(
      object,
      json_pack("{sb sb}", "frameless_contexts",
                reader_integer(report->reader,
                               "SELECT value FROM recording WHERE key = 'frameless_contexts'") > 0,
                "unfinished", findings->origin.is_unfinished));
   json_object_update_new(
      object,
      json_pack("{sI s{sI so} so so so ss so ss}", "frames", num_frames, "startup", "frames",
                (json_int_t)frames->has_startup, "time", json_number(frames->startup), "fps",
                json_number(frame_times_fps(frames)), "fps_1_percent_low",
                json_number(frame_times_low_fps(frames)), "frame_time",
                has_frames ? json_frame_time(&frames->durations) : json_null(), "bound",
                bound_name(findings->bound.winner), "bound_share",
                json_number(findings->bound.share), "bound_meaning",
                has_frames ? meaning_of(&findings->bound) : "there are no frames to judge"));
   json_object_update_new(object, json_pace(frames));
}

const struct report_section overview_section = {print_overview, add_overview};
