/* SPDX-License-Identifier: MIT */

/* Usage: tasks THREADS BATCHES [MS]
 *
 * MS after reaching the tracer, each thread has batches of tasks take turns with batches of two raw
 * clock reads. Prints, in nanoseconds of the thread's CPU time, a task's median and mean and the
 * floor's median. Tasks are ITT's, called as its static part does, or with WITH_LTTNG a pair of
 * tracepoints.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "inject/itt/abi.h"
#include "util/clock.h"
#include "util/fast_clock.h"

#define BATCH_SIZE 20000
#define MAX_THREADS 8
#define MAX_BATCHES 1000

#ifdef WITH_LTTNG
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "tracepoints.h"

static void
connect_tracer(void)
{
   if (!lttng_ust_tracepoint_enabled(bench, begin))
      exit(EXIT_FAILURE);
}

static inline void
task(void)
{
   lttng_ust_tracepoint(bench, begin, 1);
   lttng_ust_tracepoint(bench, end);
}
#else
static void (*begin)(struct itt_domain *, struct itt_id, struct itt_id, struct itt_string *);
static void (*end)(struct itt_domain *);

static void
connect_tracer(void)
{
   const struct itt_slot slots[] = {
      {"__itt_task_begin", (void (**)(void)) & begin},
      {"__itt_task_end", (void (**)(void)) & end},
      {0},
   };
   void *collector = dlopen(getenv("INTEL_LIBITTNOTIFY64"), RTLD_LAZY);
   void (*init)(struct itt_static_part *, int) = dlsym(collector, "__itt_api_init");

   init(&(struct itt_static_part){.slots = slots}, -1);
}

static inline void
task(void)
{
   static struct itt_domain domain = {1, "bench"};
   static struct itt_string name = {"task"};
   static const struct itt_id none;

   if (domain.is_enabled && begin)
      begin(&domain, none, none, &name);
   if (domain.is_enabled && end)
      end(&domain);
}
#endif

static inline void
read_clock_twice(void)
{
   for (int i = 0; i < 2; i++) {
      if (!fast_clock_ticks())
         clock_now_ns();
   }
}

static inline __attribute__((always_inline)) double
time_batch(void (*work)(void))
{
   uint64_t start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);

   for (int i = 0; i < BATCH_SIZE; i++)
      work();
   return (double)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start) / BATCH_SIZE;
}

static double tasks[MAX_THREADS * MAX_BATCHES], floors[MAX_THREADS * MAX_BATCHES];
static size_t num_batches;

static void *
run_thread(void *index)
{
   for (size_t i = (size_t)index * num_batches; i < ((size_t)index + 1) * num_batches; i++) {
      tasks[i] = time_batch(task);
      floors[i] = time_batch(read_clock_twice);
   }
   return NULL;
}

static int
compare_times(const void *a, const void *b)
{
   return COMPARE(*(const double *)a, *(const double *)b);
}

static double
median(double *times, size_t count)
{
   qsort(times, count, sizeof(*times), compare_times);
   return times[count / 2];
}

int
main(int argc, char **argv)
{
   size_t num_threads = argc > 2 ? strtoul(argv[1], NULL, 10) : 0;
   pthread_t threads[MAX_THREADS];
   double sum = 0;

   num_batches = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
   if (!num_threads || num_threads > MAX_THREADS || !num_batches || num_batches > MAX_BATCHES)
      return EXIT_FAILURE;

   connect_tracer();
   usleep(argc > 3 ? strtoul(argv[3], NULL, 10) * 1000 : 0);
   for (size_t i = 0; i < num_threads; i++)
      pthread_create(&threads[i], NULL, run_thread, (void *)i);
   for (size_t i = 0; i < num_threads; i++)
      pthread_join(threads[i], NULL);

   size_t count = num_threads * num_batches;
   for (size_t i = 0; i < count; i++)
      sum += tasks[i];
   printf("%f %f %f\n", median(tasks, count), sum / (double)count, median(floors, count));
   return EXIT_SUCCESS;
}
