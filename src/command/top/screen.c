/* SPDX-License-Identifier: MIT */
#include "command/top/screen.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#include "command/output/quantity.h"
#include "command/output/terminal.h"
#include "command/support/fail.h"
#include "util/clock.h"

#define LABEL_WIDTH 10
#define FIGURE_WIDTH 9
#define MAX_GRAPH_HEIGHT 12
#define EIGHTHS 8

/* Above this many times the median, a frame is cut off, or it would flatten the others. */
#define MAX_SCALE 5

/* The recorder holds a frame back for a moment, so only a longer wait is the program's. */
#define MIN_SILENCE_NS ((int64_t)(2 * NS_PER_S))

enum {
   PAIR_USUAL = 1,
   PAIR_SLOW,
};

static int real_stderr = -1;

void
screen_check(void)
{
   const char *name = getenv("TERM");
   int error;

   if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
      fail("top needs a terminal; without one, use `glperfmon report`");
   if (setupterm(NULL, STDOUT_FILENO, &error) != OK || !cursor_address)
      fail("top cannot draw on the terminal '%s' (TERM)", name ? name : "");
   del_curterm(cur_term);
}

void
screen_open(void)
{
   int held = memfd_create("messages", MFD_CLOEXEC);

   real_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
   if (held < 0 || real_stderr < 0)
      fail("cannot hold messages back: %m");

   setlocale(LC_CTYPE, "");
   initscr();
   dup2(held, STDERR_FILENO);
   close(held);
   atexit(screen_close);

   cbreak();
   noecho();
   nodelay(stdscr, true);
   keypad(stdscr, true);
   curs_set(0);

   const char *no_colour = getenv("NO_COLOR");
   if (has_colors() && !(no_colour && no_colour[0]) && start_color() == OK &&
       use_default_colors() == OK) {
      init_pair(PAIR_USUAL, COLOR_GREEN, -1);
      init_pair(PAIR_SLOW, COLOR_RED, -1);
   }
}

void
screen_close(void)
{
   char messages[4096];

   if (real_stderr < 0)
      return;

   ssize_t size = pread(STDERR_FILENO, messages, sizeof(messages), 0);
   endwin();
   dup2(real_stderr, STDERR_FILENO);
   close(real_stderr);
   real_stderr = -1;
   fwrite(messages, 1, MAX2(size, 0), stderr);
}

int
screen_read_key(void)
{
   int key = getch();

   return key == ERR ? 0 : MAX2(key, 1);
}

/* Writes from the cursor on, up to the edge. The text may hold any bytes. */
static void PRINTFLIKE(2, 3) put(attr_t look, const char *format, ...)
{
   char text[1024];
   va_list arguments;

   va_start(arguments, format);
   /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a false alarm of clang-tidy 14 */
   vsnprintf(text, sizeof(text), format, arguments);
   va_end(arguments);

   attrset(look);
   for (const char *at = text; *at;) {
      wchar_t character;
      int size = mbtowc(&character, at, strlen(at));

      if (size <= 0 || wcwidth(character) < 0)
         character = L'?';
      if (getcurx(stdscr) + wcwidth(character) >= COLS)
         break;
      addnwstr(&character, 1);
      at += MAX2(size, 1);
   }
}

/* False if the row is past the room for figures. The last row has the keys. */
static bool
start_row(int *row, const char *label)
{
   if (*row >= LINES - 1)
      return false;
   move((*row)++, 0);
   put(A_BOLD, "%-*s", LABEL_WIDTH, label);
   return true;
}

static const char *
text_at(const json_t *object, const char *key)
{
   const char *text = json_string_value(json_object_get(object, key));

   return text ? text : "";
}

static double
number_at(const json_t *object, const char *key)
{
   const json_t *number = json_object_get(object, key);

   return json_is_number(number) ? json_number_value(number) : NAN;
}

static struct quantity
time_at(const json_t *object, const char *key)
{
   double value = number_at(object, key);

   return isnan(value) ? (struct quantity){"-"} : duration_of(value);
}

static struct quantity
clock_face(double ns)
{
   long long seconds = llround(fmin(fmax(floor(ns / NS_PER_S), 0), INT32_MAX));
   struct quantity face;

   snprintf(face.text, sizeof(face.text), "%lld:%02lld", seconds / 60, seconds % 60);
   return face;
}

static void
draw_title(const struct latest *latest)
{
   const char *ending = text_at(latest->report, "ending");
   bool is_cut_short = json_is_true(json_object_get(latest->report, "unfinished"));

   move(0, 0);
   put(A_REVERSE | A_BOLD, " %s ",
       !latest->report   ? "starting"
       : latest->is_live ? "recording"
       : ending[0]       ? ending
       : is_cut_short    ? "cut short"
                         : "ended");
   put(A_REVERSE, "%s  %s  %s%*s", clock_face((double)latest->now).text,
       shortened(basename(latest->path)).text,
       shortened(text_at(latest->report, "command_line")).text, COLS, "");
}

static void
draw_figures(const struct latest *latest, int *row)
{
   const json_t *report = latest->report, *times = json_object_get(report, "frame_time");
   int64_t silence = latest->now - latest->last_frame_end;

   if (start_row(row, "Rate")) {
      if (silence > MIN_SILENCE_NS)
         put(A_BOLD | COLOR_PAIR(PAIR_SLOW), "no frame for %.0f s; before that ",
             (double)silence / NS_PER_S);
      put(A_BOLD, "%s", quantity(number_at(report, "fps"), "fps").text);
      put(A_NORMAL, ", 1%% low %s, in the last %s; frame %lld",
          quantity(number_at(report, "fps_1_percent_low"), "fps").text,
          time_at(times, "total").text, (long long)latest->last_frame.number);
   }
   if (start_row(row, "Frame"))
      put(A_NORMAL, "median %s, p99 %s, max %s", time_at(times, "median").text,
          time_at(times, "p99").text, time_at(times, "max").text);
   if (start_row(row, "Bound by"))
      put(A_NORMAL, "%s: %s", text_at(report, "bound"), text_at(report, "bound_meaning"));
   if (latest->gauges[0] && start_row(row, "GPU"))
      put(A_NORMAL, "%s", latest->gauges);
   if (number_at(report, "dropped") > 0 && start_row(row, "Dropped"))
      put(A_NORMAL, "%s records", quantity(number_at(report, "dropped"), "").text);
}

static void
draw_bar(int bottom, int column, int height, double share, attr_t look)
{
   static const wchar_t blocks[] = L" ▁▂▃▄▅▆▇█", plain[] = L" ..::|||#";
   const wchar_t *pieces = strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? blocks : plain;
   int eighths = (int)fmin(fmax(round(share * height * EIGHTHS), 1), height * EIGHTHS);

   attrset(look);
   for (int i = 0; i * EIGHTHS < eighths; i++)
      mvaddnwstr(bottom - i, column, &pieces[MIN2(eighths - i * EIGHTHS, EIGHTHS)], 1);
   if (share > 1)
      mvaddch(bottom - height + 1, column, '^');
}

/* A column is the slowest of its frames, and the newest is on the right. */
static void
draw_graph(const struct latest *latest, int *row, int height)
{
   const json_t *times = json_object_get(latest->report, "frame_time");
   double median = number_at(times, "median");
   double top = fmax(fmin(number_at(times, "max"), MAX_SCALE * median), 1.5 * median);
   int64_t count = latest->durations.count, width = MIN2(COLS - LABEL_WIDTH - 1, count);

   move(*row, 0);
   put(A_NORMAL, "%*s", LABEL_WIDTH - 1, duration_of(top).text);
   *row += height;
   move(*row - 1, 0);
   put(A_NORMAL, "%*s", LABEL_WIDTH - 1, "0");

   for (int64_t column = 0; column < width; column++) {
      double slowest = 0;

      for (int64_t i = column * count / width; i < (column + 1) * count / width; i++)
         slowest = fmax(slowest, latest->durations.items[i]);
      draw_bar(*row - 1, (int)(COLS - 1 - width + column), height, slowest / top,
               COLOR_PAIR(slowest > 2 * median ? PAIR_SLOW : PAIR_USUAL));
   }
}

/* Where the program was, in its own code, which has names once the program has ended. */
static const char *
function_of(const json_t *stutter)
{
   return text_at(json_object_get(stutter, "place"), "function");
}

static void
draw_stutters(const struct latest *latest, int *row, size_t room)
{
   if (start_row(row, "Stutters") && !json_array_size(latest->stutters))
      put(A_NORMAL, "none");

   for (size_t i = 0; i < MIN2(json_array_size(latest->stutters), room) && *row < LINES - 1; i++) {
      const json_t *stutter = json_array_get(latest->stutters, i);

      move((*row)++, 0);
      put(A_NORMAL, "%7s %9s  ", clock_face(number_at(stutter, "time")).text,
          time_at(stutter, "duration").text);
      put(COLOR_PAIR(PAIR_SLOW), "%-8s ", text_at(stutter, "cause"));
      if (number_at(stutter, "frames") > 1)
         put(A_NORMAL, "%.0f frames: ", number_at(stutter, "frames"));
      if (function_of(stutter)[0])
         put(A_BOLD, "%.30s: ", function_of(stutter));
      put(A_NORMAL, "%s", text_at(stutter, "summary"));
   }
}

static int
rows_wanted(const struct kept_ranking *ranking)
{
   size_t count = json_array_size(ranking->list);

   return count ? (int)count + 1 : 0;
}

static void
draw_ranking(const struct latest *latest, const struct kept_ranking *ranking, const char *title,
             int *row)
{
   const json_t *item;
   size_t i;

   if (MIN2(rows_wanted(ranking), LINES - 1 - *row) < 2 || !start_row(row, title))
      return;

   put(A_NORMAL, " %*s %*s %*s  per frame", FIGURE_WIDTH, "GPU", FIGURE_WIDTH, "CPU", FIGURE_WIDTH,
       "draws");
   if (ranking->time != latest->last_frame_end)
      put(A_NORMAL, ", as at %s", clock_face((double)ranking->time).text);
   json_array_foreach(ranking->list, i, item)
   {
      const json_t *each = json_object_get(item, "per_frame");
      struct table_row cells = {0};

      row_quantity(&cells, FIGURE_WIDTH, number_at(each, "gpu_time"), "ns");
      row_quantity(&cells, FIGURE_WIDTH, number_at(each, "cpu_time"), "ns");
      row_quantity(&cells, FIGURE_WIDTH, number_at(each, "draws"), "");
      if (!json_is_true(json_object_get(item, "startup_only")) && start_row(row, ""))
         put(A_NORMAL, "%s  %s", cells.text, text_at(item, "name"));
   }
}

/* Stutters get half of the rows and passes the rest. Programs get what passes do not need. */
static void
draw_lists(const struct latest *latest, int row)
{
   int wanted = rows_wanted(&latest->passes) + rows_wanted(&latest->programs);
   int room = LINES - 1 - row;

   draw_stutters(latest, &row, MAX2(room - 1 - MIN2(wanted, (room + 1) / 2), 1));
   draw_ranking(latest, &latest->passes, "Passes", &row);
   draw_ranking(latest, &latest->programs, "Programs", &row);
}

static void
draw_keys(const struct latest *latest, const char *message, bool quitting_ends_program)
{
   const json_t *marks = json_object_get(latest->report, "marks");
   const json_t *mark = json_array_get(marks, json_array_size(marks) - 1);

   move(LINES - 1, 0);
   put(A_REVERSE, " m mark  q %s  ", quitting_ends_program ? "end the program" : "quit");
   if (mark)
      put(A_REVERSE, "| %.20s at %s  ", text_at(mark, "name"),
          clock_face(number_at(mark, "time")).text);
   put(A_REVERSE, "%s%s%*s", message[0] ? "| " : "", message, COLS, "");
}

/* ncurses can miss a change of size that closely follows another, as when a window is dragged. */
static void
follow_size(void)
{
   struct winsize size = {0};

   ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
   if (is_term_resized(size.ws_row, size.ws_col))
      resizeterm(size.ws_row, size.ws_col);
}

void
screen_draw(const struct latest *latest, const char *message, bool quitting_ends_program)
{
   int row = 1;

   follow_size();
   erase();
   draw_title(latest);
   if (latest->durations.count) {
      draw_figures(latest, &row);

      /* The graph gets a third of what is left. */
      int third = (LINES - 1 - row) / 3, height = MIN2(third, MAX_GRAPH_HEIGHT);
      if (height >= 2)
         draw_graph(latest, &row, height);
      draw_lists(latest, row);
   } else if (start_row(&row, "Frames")) {
      put(A_NORMAL, latest->is_live || !latest->report ? "none yet" : "none");
   }
   draw_keys(latest, message, quitting_ends_program);
   refresh();
}
