/* SPDX-License-Identifier: MIT */
#include "command/analysis/range.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command/support/fail.h"
#include "util/clock.h"
#include "util/macros.h"

/* The rows of one window or context, whose times rise with their keys. */
struct sequence {
   const char *table, *owner_column, *key;
   int64_t owner;
};

static sqlite3_stmt *
prepare_search(const struct reader *reader, struct sequence rows)
{
   return reader_query(reader,
                       "SELECT %s, time FROM %s r WHERE r.%s = %lld AND %s >= ? ORDER BY 1 LIMIT 1",
                       rows.key, rows.table, rows.owner_column, (long long)rows.owner, rows.key);
}

/* The lowest key from which on every row starts at `time` or later. No index has the times, and a
 * binary search over the primary key needs none. */
static int64_t
find_key(const struct reader *reader, struct sequence rows, int64_t time)
{
   sqlite3_stmt *search = prepare_search(reader, rows);
   int64_t low = 0, high = NO_END;

   while (low < high) {
      int64_t middle = low + (high - low) / 2;

      sqlite3_bind_int64(search, 1, middle);
      if (!reader_next(reader, search)) {
         search = prepare_search(reader, rows);
         high = middle;
      } else if (sqlite3_column_int64(search, 1) >= time) {
         high = middle;
      } else {
         low = MAX2(MIN2(sqlite3_column_int64(search, 0), high - 1), middle) + 1;
      }
      sqlite3_reset(search);
   }
   sqlite3_finalize(search);
   return low;
}

/* A column of the window's first or last frame among these numbers, or -1. */
static int64_t
read_edge(const struct reader *reader, int64_t window, struct frame_numbers numbers,
          const char *order, const char *column)
{
   return reader_integer(reader,
                         "SELECT coalesce((SELECT %s FROM frames f WHERE f.window = %lld"
                         " AND frame BETWEEN %lld AND %lld ORDER BY frame %s LIMIT 1), -1)",
                         column, (long long)window, (long long)numbers.first,
                         (long long)numbers.last, order);
}

static struct frame_numbers
find_frames(const struct reader *reader, int64_t window, int64_t from, int64_t to)
{
   const struct sequence frames = {"frames", "window", "frame", window};
   struct frame_numbers numbers = {find_key(reader, frames, from),
                                   find_key(reader, frames, to) - 1};
   int64_t end =
      read_edge(reader, window, (struct frame_numbers){0, NO_END}, "DESC", "time + duration");

   /* The work after a window's last frame has the next frame's number. */
   if (to > end)
      numbers.last = NO_END;
   return numbers;
}

struct frame_numbers
range_frames(const struct reader *reader, int64_t window)
{
   const struct range *range = &reader->range;

   if (!range->is_set)
      return (struct frame_numbers){-NO_END, NO_END};
   return window == range->window ? range->frames
                                  : find_frames(reader, window, range->from, range->to);
}

/* The times move to the frames' edges, so that passes and spans cover just those frames. */
bool
range_set_frames(struct reader *reader, int64_t window, struct frame_numbers numbers)
{
   int64_t from = read_edge(reader, window, numbers, "ASC", "time");
   int64_t to = read_edge(reader, window, numbers, "DESC", "time + duration");

   reader->range = (struct range){
      true, numbers.first > 0 ? from : 0, numbers.last < NO_END ? to : NO_END, window, numbers,
   };
   return read_edge(reader, window, numbers, "ASC", "frame") >= 0;
}

char *
range_rows(const struct reader *reader, const char *table, const char *key)
{
   return reader->range.is_set
             ? range_rows_between(reader, table, key, reader->range.from, reader->range.to)
             : must_allocate(sqlite3_mprintf("%s", table));
}

char *
range_rows_between(const struct reader *reader, const char *table, const char *key, int64_t from,
                   int64_t to)
{
   sqlite3_stmt *contexts = reader_query(reader, "SELECT id FROM contexts ORDER BY id");
   sqlite3_str *sql = sqlite3_str_new(reader->db);

   sqlite3_str_appendall(sql, "(SELECT r.* FROM (VALUES (NULL, 0, 0)");
   while (reader_next(reader, contexts)) {
      const struct sequence rows = {table, "context", key, sqlite3_column_int64(contexts, 0)};

      sqlite3_str_appendf(sql, ", (%lld, %lld, %lld)", (long long)rows.owner,
                          (long long)find_key(reader, rows, from),
                          (long long)find_key(reader, rows, to));
   }
   sqlite3_str_appendf(sql,
                       ") CROSS JOIN %s r ON r.context = column1 AND r.%s >= column2"
                       " AND r.%s < column3)",
                       table, key, key);
   return must_allocate(sqlite3_str_finish(sql));
}

char *
range_has_time(const struct reader *reader, const char *column)
{
   const struct range *range = &reader->range;

   return must_allocate(range->is_set
                           ? sqlite3_mprintf("(%s >= %lld AND %s < %lld)", column,
                                             (long long)range->from, column, (long long)range->to)
                           : sqlite3_mprintf("1"));
}

struct place {
   bool is_frame;
   int64_t value; /* a frame's number, or a time */
};

/* False if the text is neither a frame nor a time. */
static bool
parse_place(const char *text, struct place *place)
{
   static const struct {
      const char *name;
      double ns;
   } units[] = {{"", NS_PER_S},         {"s", NS_PER_S},          {"ms", NS_PER_MS},
                {"m", 60.0 * NS_PER_S}, {"min", 60.0 * NS_PER_S}, {"h", 3600.0 * NS_PER_S}};
   bool is_frame = text[0] == 'f' || text[0] == 'F';
   const char *digits = text + is_frame;
   char *unit;
   double number = strtod(digits, &unit);

   if (unit == digits || unit != digits + strspn(digits, is_frame ? "0123456789" : "0123456789."))
      return false;
   unit += strspn(unit, " ");
   for (size_t i = 0; i < (is_frame ? 1 : ARRAY_SIZE(units)); i++) {
      if (strcasecmp(unit, units[i].name) == 0) {
         *place = (struct place){is_frame,
                                 llround(fmin(is_frame ? number : number * units[i].ns, NO_END))};
         return true;
      }
   }
   return false;
}

bool
range_is_time_or_frame(const char *text)
{
   return parse_place(text, &(struct place){0});
}

/* Of several marks with one name, this takes the first after `after`, or else the last. */
static struct place
find_place(const struct reader *reader, const char *option, const char *text, int64_t after)
{
   struct place place = {0};

   if (parse_place(text, &place))
      return place;

   place.value =
      reader_integer(reader,
                     "SELECT coalesce(min(time) FILTER (WHERE time > %lld), max(time), -1)"
                     " FROM marks WHERE name = %Q COLLATE NOCASE",
                     (long long)after, text);
   if (place.value >= 0)
      return place;

   sqlite3_stmt *names = reader_query(
      reader,
      "SELECT group_concat(name, ', ') FROM (SELECT name FROM marks ORDER BY time LIMIT 8)");
   reader_next(reader, names);
   fail("%s takes a time (12.5s), a frame (f120) or a mark, and %s has no mark '%s'%s%s", option,
        reader->path, text, reader_text(names, 0)[0] ? ". Its marks: " : "", reader_text(names, 0));
}

static int64_t
time_of(const struct reader *reader, int64_t window, struct place place)
{
   return place.is_frame
             ? read_edge(reader, window, (struct frame_numbers){place.value, NO_END}, "ASC", "time")
             : place.value;
}

static noreturn void
fail_on_empty_range(const struct reader *reader, int64_t window)
{
   const struct frame_numbers all = {0, NO_END};

   fail("%s has no frames in that range: they go from f%lld at %.2fs to f%lld at %.2fs",
        reader->path, (long long)read_edge(reader, window, all, "ASC", "frame"),
        (double)read_edge(reader, window, all, "ASC", "time") / NS_PER_S,
        (long long)read_edge(reader, window, all, "DESC", "frame"),
        (double)read_edge(reader, window, all, "DESC", "time") / NS_PER_S);
}

void
range_choose(struct reader *reader, struct window_choice choice)
{
   if (!choice.from && !choice.to)
      return;
   if (!windows_check_choice(reader, choice))
      exit(STATUS_BAD_INPUT);

   int64_t window = windows_find_main(reader, choice);
   struct place from = {0}, to = {.value = NO_END};

   if (choice.from)
      from = find_place(reader, "--from", choice.from, -1);
   if (choice.to)
      to = find_place(reader, "--to", choice.to, time_of(reader, window, from));
   if (from.is_frame == to.is_frame && from.value >= to.value + to.is_frame)
      fail("--to must come after --from");
   if (!window && (from.is_frame || to.is_frame))
      fail("%s has no frames to count --from and --to by", reader->path);

   /* Between two times, the main window is the one with the most frames there. */
   int64_t main_window = window;
   if (!from.is_frame && !to.is_frame) {
      reader->range = (struct range){true, from.value, to.value};
      if (!window)
         return;
      window = windows_find_main(reader, choice);
   }

   struct frame_numbers numbers =
      find_frames(reader, window, from.is_frame ? 0 : from.value, to.is_frame ? NO_END : to.value);
   if (from.is_frame)
      numbers.first = from.value;
   if (to.is_frame)
      numbers.last = to.value;
   if (!range_set_frames(reader, window, numbers))
      fail_on_empty_range(reader, main_window);
}
