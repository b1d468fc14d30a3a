/* SPDX-License-Identifier: MIT */
#include "command/stacks/stacks.h"

#include <errno.h>
#include <stdlib.h>
#include <utlist.h>

#include "command/stacks/site_names.h"
#include "command/stacks/watcher.h"
#include "command/support/fail.h"
#include "util/clock.h"
#include "util/log.h"

/* Each commit writes out the pages that have changed, so samples are saved up. */
#define WRITE_PERIOD NS_PER_S

struct stacks {
   struct drain *drain;
   struct writer *writer;
   struct modules modules;
   struct site_namer namer;
   struct watcher *watcher;
   const struct watch_result *result; /* once the watcher has stopped */
   ARRAY(struct shown_window) windows;
   sqlite3_stmt *insert;
   uint64_t written_at;
};

struct stacks *
stacks_create(struct drain *drain, const struct request *request)
{
   if (request->stacks == STACKS_OFF)
      return NULL;

   struct stacks *stacks = must_allocate(malloc(sizeof(*stacks)));
   *stacks =
      (struct stacks){drain, drain->ingest.writer, .modules.lock = PTHREAD_MUTEX_INITIALIZER};

   /* File systems take their times from this clock. */
   clock_gettime(CLOCK_REALTIME_COARSE, &stacks->namer.launched);
   if ((stacks->watcher = watcher_create(&stacks->modules, request->stacks == STACKS_ALWAYS)))
      return stacks;

   log_line("no stacks, as a thread cannot be started: %m");
   free(stacks);
   return NULL;
}

static int64_t
write_stack(struct stack_writer *writer, const struct taken_stack *taken)
{
   int64_t stack = 0;

   for (const struct call *call = taken->calls + taken->depth; call-- > taken->calls;) {
      const struct module *module = call->module;

      stack = stack_writer_add_call(
         writer, stack,
         module ? stack_writer_add_module(writer, module->fingerprint, 0, module->path) : 0,
         call->address, call->is_guess);
   }
   return stack;
}

static void
write_sample(struct stacks *stacks, const struct taken_stack *taken)
{
   const struct stack_sample *sample = &taken->sample;
   struct writer *writer = stacks->writer;

   if (!stacks->insert && !writer->error)
      stacks->insert = writer_prepare(
         writer,
         sqlite3_mprintf("INSERT OR IGNORE INTO stack_samples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"));
   if (writer->error)
      return;

   const int64_t integers[] = {
      sample->time - stacks->drain->ingest.origin,
      taken->tid,
      sample->is_steady,
      taken->process,
      sample->weight,
      write_stack(&writer->stacks, taken),
   };
   for (int i = 0; i < (int)ARRAY_SIZE(integers); i++)
      sqlite3_bind_int64(stacks->insert, 1 + i, integers[i]);
   sqlite3_bind_text(stacks->insert, 7, activity_name(sample->activity), -1, SQLITE_STATIC);
   sqlite3_bind_text(stacks->insert, 8, sample->target, -1, SQLITE_STATIC);
   sqlite3_bind_int(stacks->insert, 9, sample->is_in_kernel);
   writer_execute(writer, stacks->insert);
}

static void
write_samples(struct stacks *stacks)
{
   struct taken_stack *list = watcher_take(stacks->watcher), *taken, *next;

   DL_FOREACH_SAFE (list, taken, next) {
      write_sample(stacks, taken);
      free(taken->sample.target);
      free(taken);
   }
   stacks->written_at = clock_now_ns();
}

/* A slow call's modules are opened at once, while their process can still lead to them. */
static void
open_modules(struct stacks *stacks)
{
   const struct stack_writer *writer = &stacks->writer->stacks;

   while (stacks->namer.modules.count < writer->modules.count) {
      const struct written_module *module = &writer->modules.items[stacks->namer.modules.count];

      must_succeed(
         array_push(&stacks->namer.modules,
                    modules_get(&stacks->modules, module->fingerprint, module->pid, module->path)));
   }
}

static void
add_window(void *data, const struct ingest_stream *stream)
{
   struct stacks *stacks = data;

   must_succeed(array_push(&stacks->windows,
                           (struct shown_window){stream->live, stream->process, stream->pid}));
}

void
stacks_collect(struct stacks *stacks)
{
   if (!stacks)
      return;

   stacks->windows.count = 0;
   if (!stacks->writer->error)
      drain_visit_windows(stacks->drain, add_window, stacks);
   watcher_set_windows(stacks->watcher, stacks->windows.items, stacks->windows.count);
   if (clock_now_ns() - stacks->written_at >= WRITE_PERIOD)
      write_samples(stacks);
   open_modules(stacks);
   if (stacks->writer->is_watched)
      site_namer_keep_up(&stacks->namer, stacks->writer);
}

void
stacks_stop(struct stacks *stacks)
{
   if (stacks)
      stacks->result = watcher_stop(stacks->watcher);
}

static void
report_refusal(struct stacks *stacks)
{
   int perf_error = stacks->result->refusals.perf_error;
   int read_error = stacks->result->refusals.read_error;
   char *line;

   if (perf_error == EACCES || perf_error == EPERM)
      line = sqlite3_mprintf("no stacks of running code, as the kernel refuses perf events: "
                             "sudo sysctl kernel.perf_event_paranoid=2 allows them");
   else if (perf_error)
      line = sqlite3_mprintf("no stacks of running code, as perf events failed: %s",
                             strerror(perf_error));
   else if (read_error)
      line = sqlite3_mprintf("no stacks but those of slow GL calls for a process that cannot be "
                             "read: %s",
                             strerror(read_error));
   else
      return;

   writer_run(stacks->writer, "INSERT INTO recording VALUES ('stacks_missing', %Q)",
              must_allocate(line));
   log_line("%s", line);
   sqlite3_free(line);
}

static void
write_unfinished_time(struct writer *writer, const struct late_frame *late, const char *counter,
                      uint64_t time)
{
   if (sqlite3_table_column_metadata(writer->db, NULL, "other_work", counter, NULL, NULL, NULL,
                                     NULL, NULL) == SQLITE_OK)
      writer_run(writer,
                 "UPDATE other_work SET \"%w\" = coalesce(\"%w\", %llu)"
                 " WHERE window = %u AND frame = %llu AND kind = 'interrupted'",
                 counter, counter, (unsigned long long)time, late->window,
                 (unsigned long long)late->frame);
}

/* The times lack what came before the frame's deadline and after our last look. */
static void
write_unfinished_times(struct stacks *stacks)
{
   array_foreach (late, &stacks->result->late_frames) {
      write_unfinished_time(stacks->writer, late, "thread-time",
                            late->last.cpu_time - late->first.cpu_time);
      write_unfinished_time(stacks->writer, late, "run-queue-time",
                            late->last.queue_time - late->first.queue_time);
   }
}

void
stacks_destroy(struct stacks *stacks)
{
   if (!stacks)
      return;

   write_samples(stacks);
   open_modules(stacks);
   report_refusal(stacks);
   write_unfinished_times(stacks);

   /* Names can take a second, and the recording should not depend on our getting through them. */
   writer_commit(stacks->writer);
   site_namer_name_all(&stacks->namer, stacks->writer);

   sqlite3_finalize(stacks->insert);
   watcher_destroy(stacks->watcher);
   modules_finish(&stacks->modules);
   free(stacks->namer.modules.items);
   free(stacks->windows.items);
   free(stacks);
}
