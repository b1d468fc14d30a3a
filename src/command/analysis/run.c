/* SPDX-License-Identifier: MIT */
#include "command/analysis/run.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "command/analysis/range.h"
#include "command/support/fail.h"

#define MAX_OCCURRENCES 4096
#define MAX_SHARE_OF_RARE 0.05
#define MIN_RECURRENCES 3

#define STATUS_SIGNAL_BASE 128

void
run_init(struct run *run, const char *path, struct window_choice choice)
{
   *run = (struct run){0};
   reader_open(&run->reader, path);
   range_choose(&run->reader, choice);
   run->counters = must_allocate(calloc(run->reader.counters.count + 1, sizeof(*run->counters)));
}

static void
add_frame(void *data, const struct frame *frame)
{
   struct run *run = data;
   bool is_startup = frame_is_startup(frame->id.number);

   findings_add_frame(&run->findings, frame);
   run->num_frames += !is_startup;
   for (uint32_t i = 0; i < run->reader.counters.count; i++) {
      struct run_counter *counter = &run->counters[i];
      struct total *total = is_startup ? &counter->startup : &counter->frames;
      double value = frame->values[i];

      /* Probing changes a frame's times, and not its counts. */
      if (isnan(value) ||
          (frame->probe_time > 0 && strcmp(run->reader.counters.items[i].unit, "ns") == 0))
         continue;

      total->count++;
      total->sum += value;
      if (is_startup)
         continue;
      if (counter->wants_percentiles)
         distribution_add(&counter->values, value);
      if (value != 0 && counter->num_occurrences++ < MAX_OCCURRENCES)
         must_succeed(
            array_push(&counter->occurrences, (struct occurrence){run->num_frames, value}));
   }
}

void
run_read(struct run *run, struct window_choice choice)
{
   findings_begin(&run->findings, &run->reader, choice);
   run->totals = totals_read(&run->reader, &run->findings.origin.windows, add_frame, run);
   findings_conclude(&run->findings, &run->reader);
   run->has_threads = reader_integer(&run->reader, "SELECT count(*) > 1 FROM windows w WHERE %s",
                                     run->findings.origin.windows.scope);
}

void
run_finish(struct run *run)
{
   for (uint32_t i = 0; i < run->reader.counters.count; i++) {
      distribution_finish(&run->counters[i].values);
      free(run->counters[i].occurrences.items);
   }
   free(run->counters);
   free(run->totals);
   findings_finish(&run->findings);
   reader_close(&run->reader);
}

static long double
sum_past(const struct run_counter *counter, uint64_t length)
{
   long double sum = 0;

   array_foreach (occurrence, &counter->occurrences)
      sum += occurrence->frame > length ? occurrence->value : 0;
   return sum;
}

struct total
run_amount(const struct run *run, const char *name, enum basis basis, uint64_t length)
{
   int index = reader_find_counter(&run->reader, name);

   if (index < 0)
      return (struct total){0};

   const struct run_counter *counter = &run->counters[index];
   const long double *phases = run->totals[index].in_phase;
   struct total per_frame = counter->frames;

   /* A thread's or the process's counter is already whole in the window's own frames. */
   if (!run->totals[index].has_values ||
       run->reader.counters.items[index].scope != COLUMN_OF_CONTEXT)
      return basis == BASIS_PER_FRAME ? per_frame
             : basis == BASIS_STARTUP ? counter->startup
                                      : (struct total){0};

   long double later = phases[PHASE_FRAMES] + phases[PHASE_SHUTDOWN] - sum_past(counter, length);
   const long double sums[BASIS_COUNT] = {
      [BASIS_STARTUP] = phases[PHASE_STARTUP],
      [BASIS_AFTER_STARTUP] = later,
      [BASIS_SHUTDOWN] = phases[PHASE_SHUTDOWN],
      [BASIS_WHOLE_RUN] = phases[PHASE_STARTUP] + later,
   };
   if (basis != BASIS_PER_FRAME)
      return (struct total){1, (double)sums[basis]};

   /* What other windows did meanwhile is spread over the chosen one's frames. */
   per_frame.sum += (double)(run->totals[index].beside_chosen_frames * per_frame.count /
                             MAX2(run->num_frames, 1));
   return per_frame;
}

bool
run_has_rarely(const struct run *run, const char *name)
{
   int index = reader_find_counter(&run->reader, name);

   if (index < 0 || !run->totals[index].has_values ||
       run->reader.counters.items[index].scope != COLUMN_OF_CONTEXT ||
       !run->counters[index].frames.count)
      return false;

   uint64_t count = run->counters[index].num_occurrences;
   double most =
      fmax(MAX_SHARE_OF_RARE * (double)run->counters[index].frames.count, run->num_frames > 1);
   bool is_in_other_windows =
      run->totals[index].beside_chosen_frames > 0 && run->findings.origin.windows.list.count > 1;
   return count <= MAX_OCCURRENCES && (double)count <= most && !is_in_other_windows;
}

bool
run_has_recurring(const struct run *run, const char *name)
{
   const struct run_counter *counter = &run->counters[reader_find_counter(&run->reader, name)];
   uint32_t count = counter->occurrences.count;

   return count >= MIN_RECURRENCES &&
          2 * counter->occurrences.items[count - 1].frame > run->num_frames;
}

/* A shell between us and the program turns the signal into a status. */
bool
run_has_crashed(const struct run *run)
{
   int signal = run->findings.origin.status - STATUS_SIGNAL_BASE;

   return signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGILL ||
          signal == SIGFPE || signal == SIGTRAP || signal == SIGSYS || signal == SIGKILL;
}
