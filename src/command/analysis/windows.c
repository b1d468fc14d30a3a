/* SPDX-License-Identifier: MIT */
#include "command/analysis/windows.h"

#include <math.h>
#include <stdlib.h>

#include "command/support/fail.h"
#include "util/log.h"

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

void
windows_init(struct windows *windows, const struct reader *reader, struct window_choice choice)
{
   if (!windows_check_choice(reader, choice))
      exit(STATUS_BAD_INPUT);
   *windows = (struct windows){.scope = scope_of(reader, choice)};

   sqlite3_stmt *query = reader_query(
      reader,
      "SELECT w.id, w.process, pid, p.name, (SELECT renderer FROM contexts WHERE id = (SELECT "
      "context"
      " FROM frames f WHERE f.window = w.id ORDER BY frame DESC LIMIT 1)), width, height,"
      " (SELECT count(*) FROM frames f WHERE f.window = w.id) n, %s"
      " FROM windows w LEFT JOIN processes p ON p.id = w.process WHERE w.id > 0"
      " ORDER BY n DESC, w.id",
      windows->scope);
   int chosen = -1;

   while (reader_next(reader, query)) {
      if (!sqlite3_column_int64(query, 7))
         continue;
      if (chosen < 0 && sqlite3_column_int(query, 8))
         chosen = (int)windows->list.count;

      const struct window window = {
         sqlite3_column_int64(query, 0),
         sqlite3_column_int64(query, 1),
         sqlite3_column_int64(query, 2),
         reader_copy_text(query, 3),
         reader_copy_text(query, 4),
         sqlite3_column_int64(query, 5),
         sqlite3_column_int64(query, 6),
         sqlite3_column_int64(query, 7),
         NAN,
      };
      must_succeed(array_push(&windows->list, window));
   }
   windows->chosen = chosen < 0 ? NULL : &windows->list.items[chosen];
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
   static const bool no_counters[MAX_COLUMNS];

   array_foreach (window, &windows->list) {
      struct frame_times times = {0};

      if (window != windows->chosen)
         frames_visit(reader, (struct frame_query){window->id, no_counters}, add_frame, &times);
      window->fps = frame_times_fps(window == windows->chosen ? of_chosen : &times);
      frame_times_finish(&times);
   }
}
