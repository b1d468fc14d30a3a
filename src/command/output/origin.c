/* SPDX-License-Identifier: MIT */
#include "command/output/origin.h"

#include <string.h>

#include "command/analysis/range.h"
#include "command/output/quantity.h"

#define MAX_WINDOWS_PRINTED 6

static json_t *
json_windows(const struct windows *windows)
{
   json_t *list = json_array();

   array_foreach (window, &windows->list) {
      json_array_append_new(
         list,
         json_pack("{sI sI so so so so sI so sb}", "window", (json_int_t)window->id, "pid",
                   (json_int_t)window->pid, "process", json_text(window->process_name), "width",
                   window->width ? json_integer(window->width) : json_null(), "height",
                   window->height ? json_integer(window->height) : json_null(), "renderer",
                   json_text(window->renderer), "frames", (json_int_t)window->num_frames, "fps",
                   json_number(window->fps), "chosen", window == windows->chosen));
   }
   return list;
}

static json_t *
json_range(const struct range *range)
{
   if (!range->is_set)
      return json_null();
   return json_pack("{sI so so so}", "from", (json_int_t)range->from, "to",
                    range->to < NO_END ? json_integer(range->to) : json_null(), "first_frame",
                    range->window ? json_integer(range->frames.first) : json_null(), "last_frame",
                    range->window ? json_integer(range->frames.last) : json_null());
}

static json_t *
json_marks(const struct origin *origin)
{
   json_t *list = json_array();

   array_foreach (mark, &origin->marks)
      json_array_append_new(
         list, json_pack("{so sI}", "name", json_text(mark->name), "time", (json_int_t)mark->time));
   return list;
}

static struct quantity
signal_name(int signal)
{
   struct quantity name;

   if (sigabbrev_np(signal))
      snprintf(name.text, sizeof(name.text), "SIG%s", sigabbrev_np(signal));
   else
      snprintf(name.text, sizeof(name.text), "signal %d", signal);
   return name;
}

json_t *
json_origin(const struct origin *origin)
{
   const struct window *chosen = origin->windows.chosen;
   json_t *notices = json_array();

   array_foreach (notice, &origin->notices)
      json_array_append_new(notices, json_string(*notice));

   return json_pack(
      "{so so so so so so so so so so so so so}", "command_line", json_text(origin->command_line),
      "started", json_text(origin->started), "renderer", json_text(origin->renderer), "contexts",
      json_number((double)origin->num_contexts), "dropped",
      json_number((double)origin->num_dropped), "status",
      origin->is_unfinished ? json_null() : json_integer(origin->status), "signal",
      origin->signal ? json_string(signal_name(origin->signal).text) : json_null(), "ending",
      json_text(describe_ending(origin).text), "window",
      chosen ? json_integer(chosen->id) : json_null(), "windows", json_windows(&origin->windows),
      "notices", notices, "range", json_range(&origin->range), "marks", json_marks(origin));
}

struct short_text
describe_ending(const struct origin *origin)
{
   struct short_text ending = {""};
   int length = 0;

   if (origin->signal)
      length = sprintf(ending.text, "ended by %s", signal_name(origin->signal).text);
   else if (origin->status)
      length = sprintf(ending.text, "ended with status %d", origin->status);
   if (length && origin->last_frame >= 0)
      snprintf(ending.text + length, sizeof(ending.text) - length, " in frame %lld",
               (long long)origin->last_frame);
   return ending;
}

struct short_text
describe_range(const struct range *range)
{
   struct short_text text;
   int length = range->window
                   ? sprintf(text.text, "frames %lld to %lld, ", (long long)range->frames.first,
                             (long long)range->frames.last)
                   : 0;

   snprintf(text.text + length, sizeof(text.text) - length, "from %.20s to %.20s",
            duration_of((double)range->from).text,
            range->to < NO_END ? duration_of((double)range->to).text : "the end");
   return text;
}

struct short_text
describe_window(const struct window *window)
{
   struct short_text text;
   int length = window->width ? sprintf(text.text, "%lldx%lld ", (long long)window->width,
                                        (long long)window->height)
                              : 0;

   snprintf(text.text + length, sizeof(text.text) - length, "in %.40s (pid %lld)",
            window->process_name, (long long)window->pid);
   return text;
}

void
print_other_windows(FILE *out, const char *heading, const struct windows *windows)
{
   int width = (int)strlen(heading);
   unsigned num_printed = 0;

   array_foreach (window, &windows->list) {
      if (window == windows->chosen || ++num_printed > MAX_WINDOWS_PRINTED)
         continue;
      terminal_print(out, "%-*s--window %lld: %s, %s frames%s%s", width, heading,
                     (long long)window->id, describe_window(window).text,
                     count_of(window->num_frames).text, window->fps > 0 ? ", " : "",
                     window->fps > 0 ? quantity(window->fps, "fps").text : "");
      heading = "";
   }
   if (num_printed > MAX_WINDOWS_PRINTED)
      fprintf(out, "%*sand %s more\n", width, "", count_of(num_printed - MAX_WINDOWS_PRINTED).text);
}

struct short_text
advise_on_no_frames(const struct origin *origin)
{
   struct short_text advice;

   if (origin->suited_frame_on[0])
      snprintf(advice.text, sizeof(advice.text), "pass --frame-on %.80s", origin->suited_frame_on);
   else
      snprintf(advice.text, sizeof(advice.text),
               "the program made no other call that --frame-on could name");
   return advice;
}
