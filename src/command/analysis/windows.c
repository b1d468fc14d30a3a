/* SPDX-License-Identifier: MIT */
#include "command/analysis/windows.h"

#include <math.h>
#include <stdlib.h>

#include "command/analysis/range.h"
#include "command/support/fail.h"
#include "util/log.h"
#include "util/macros.h"

static char *
scope_of(const struct reader *reader, struct window_choice choice)
{
   sqlite3_str *sql = sqlite3_str_new(reader->db);

   sqlite3_str_appendall(sql, "1");
   if (choice.window)
      sqlite3_str_appendf(sql, " AND w.id = %lld", (long long)choice.window);
   if (choice.process)
      sqlite3_str_appendf(sql,
                          " AND w.process IN (SELECT id FROM processes"
                          " WHERE CAST(pid AS TEXT) = %Q OR name = %Q COLLATE NOCASE)",
                          choice.process, choice.process);
   return must_allocate(sqlite3_str_finish(sql));
}

bool
windows_check_choice(const struct reader *reader, struct window_choice choice)
{
   bool has_process =
      !choice.process ||
      reader_integer(reader, "SELECT 1 FROM windows w WHERE %z",
                     scope_of(reader, (struct window_choice){.process = choice.process}));
   bool has_window =
      !choice.window || reader_integer(reader,
                                       "SELECT 1 FROM windows w WHERE %z"
                                       " AND EXISTS (SELECT 1 FROM frames f WHERE f.window = w.id)",
                                       scope_of(reader, choice));

   if (!has_process)
      log_line("%s has no process with the pid or name '%s' that used GL", reader->path,
               choice.process);
   else if (!has_window)
      log_line("%s has no window %lld with frames%s", reader->path, (long long)choice.window,
               choice.process ? " in that process" : "");
   return has_process && has_window;
}

/* In the range, and with any that were dropped. Counting the rows would read the whole file. */
static int64_t
count_frame_numbers(const struct reader *reader, int64_t window)
{
   struct frame_numbers numbers = range_frames(reader, window);
   char *frames = must_allocate(
      sqlite3_mprintf("frames f WHERE f.window = %lld AND frame BETWEEN %lld AND %lld",
                      (long long)window, (long long)numbers.first, (long long)numbers.last));

   return reader_integer(reader,
                         "SELECT (SELECT max(frame) FROM %s) - (SELECT min(frame) FROM %z) + 1",
                         frames, frames);
}

int64_t
windows_find_main(const struct reader *reader, struct window_choice choice)
{
   sqlite3_stmt *query = reader_query(
      reader, "SELECT id FROM windows w WHERE id > 0 AND %z ORDER BY id", scope_of(reader, choice));
   int64_t main_window = 0, most_frames = 0;

   while (reader_next(reader, query)) {
      int64_t id = sqlite3_column_int64(query, 0);
      int64_t num_frames = count_frame_numbers(reader, id);

      if (num_frames > most_frames) {
         main_window = id;
         most_frames = num_frames;
      }
   }
   return main_window;
}

static int
most_frames_first(const void *left, const void *right)
{
   const struct window *a = left, *b = right;

   return a->num_frames != b->num_frames ? COMPARE(b->num_frames, a->num_frames)
                                         : COMPARE(a->id, b->id);
}

void
windows_init(struct windows *windows, const struct reader *reader, struct window_choice choice)
{
   if (!windows_check_choice(reader, choice))
      exit(STATUS_BAD_INPUT);
   *windows = (struct windows){.scope = scope_of(reader, choice)};

   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT w.id, w.process, pid, p.name, (SELECT renderer FROM contexts WHERE id ="
      " (SELECT context FROM frames f WHERE f.window = w.id ORDER BY frame DESC LIMIT 1)),"
      " width, height FROM windows w LEFT JOIN processes p ON p.id = w.process WHERE w.id > 0");

   while (reader_next(reader, query)) {
      int64_t id = sqlite3_column_int64(query, 0);
      uint64_t num_frames = count_frame_numbers(reader, id);

      if (!num_frames)
         continue;

      const struct window window = {
         id,
         sqlite3_column_int64(query, 1),
         sqlite3_column_int64(query, 2),
         reader_copy_text(query, 3),
         reader_copy_text(query, 4),
         sqlite3_column_int64(query, 5),
         sqlite3_column_int64(query, 6),
         num_frames,
         NAN,
      };
      must_succeed(array_push(&windows->list, window));
   }
   if (windows->list.count)
      qsort(windows->list.items, windows->list.count, sizeof(struct window), most_frames_first);

   int64_t chosen = reader->range.window ? reader->range.window : windows_find_main(reader, choice);
   array_foreach (window, &windows->list) {
      if (window->id == chosen)
         windows->chosen = window;
   }
}

void
windows_finish(struct windows *windows)
{
   array_foreach (window, &windows->list) {
      free(window->process_name);
      free(window->renderer);
   }
   free(windows->list.items);
   sqlite3_free(windows->scope);
}

static void
add_frame(void *times, const struct frame *frame)
{
   frame_times_add(times, frame);
}

void
windows_find_rates(struct windows *windows, const struct reader *reader,
                   const struct frame_times *of_chosen)
{
   array_foreach (window, &windows->list) {
      struct frame_times times = {0};

      if (window != windows->chosen) {
         frames_visit(reader, (struct frame_query){window->id, no_counters}, add_frame, &times);
         frame_times_conclude(&times, reader, window->id);
      }

      const struct frame_times *own = window == windows->chosen ? of_chosen : &times;
      window->num_frames = own->num_frames;
      window->fps = frame_times_fps(own);
      frame_times_finish(&times);
   }
}
