/* SPDX-License-Identifier: MIT */

/* A sound plug-in that takes its name, and perhaps one quirk, from the name of its file: a copy
 * called hangs.so is the backend "hangs", with the counters hangs-0 and so on, and it hangs. */
#include <dlfcn.h>
#include <fcntl.h>
#include <glperfmon/backend.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_COUNTERS 16000
#define GROUP_SIZE 40
#define MAX_ACTIVE 2

struct query {
   unsigned num_counters;
   unsigned num_begins;
   unsigned num_polls;
   uint64_t start, value;
};

static char name[32];
static char counter_names[MAX_COUNTERS][48], group_names[MAX_COUNTERS / GROUP_SIZE][48];
static unsigned num_active;
static uint64_t latest_start;

static bool
is(const char *quirk)
{
   return strcmp(name, quirk) == 0;
}

static void
crash_if(const char *quirk)
{
   if (is(quirk))
      raise(SIGSEGV);
}

static void
hang_if(const char *quirk)
{
   while (is(quirk))
      pause();
}

__attribute__((constructor)) static void
load(void)
{
   Dl_info self;

   dladdr(name, &self);
   sscanf(strrchr(self.dli_fname, '/'), "/%31[^.]", name);
   crash_if("crashes-loading");
}

__attribute__((destructor)) static void
unload(void)
{
   crash_if("crashes-at-exit");
}

static void *
linger(void *unused)
{
   hang_if("leaks-thread");
   usleep(300000);
   return NULL;
}

static void *
screen_create(const struct glperfmon_host *host)
{
   pthread_t thread;

   if (is("leaks-thread") || is("lingers")) {
      pthread_create(&thread, NULL, linger, NULL);
      pthread_detach(thread);
   }
   if (is("leaks-descriptor") || is("inherits"))
      open("/dev/null", O_RDONLY | (is("inherits") ? 0 : O_CLOEXEC));
   if (!host->get_gl_proc)
      crash_if("assumes-gl");
   return is("fails") ? NULL : name;
}

static unsigned
num_counters(void)
{
   const char *number = is("grows") ? getenv("NUM_COUNTERS") : NULL;

   if (number)
      return strtoul(number, NULL, 10);
   return is("many") ? MAX_COUNTERS : 3;
}

static int
describe_group(void *screen, unsigned index, struct glperfmon_query_group_info *info)
{
   unsigned count = (num_counters() + GROUP_SIZE - 1) / GROUP_SIZE;

   if (!info || index >= count)
      return info ? 0 : (int)count;

   snprintf(group_names[index], sizeof(group_names[index]), "%s-group-%u", name, index);
   info->name = is("takes-group") ? "cpu" : group_names[index];
   info->max_active_queries = MAX_ACTIVE;
   return 1;
}

static void
spoil_description(struct glperfmon_query_info *info)
{
   crash_if("crashes-describing");
   if (is("nameless"))
      info->name = NULL;
   if (is("ill-named"))
      info->name = "Two Words";
   if (is("repeats-name"))
      info->name = counter_names[0];
   if (is("takes-name"))
      info->name = "wall-time";
   if (is("bad-type"))
      info->type = GLPERFMON_TYPE_COUNT;
   if (is("bad-range"))
      info->min_value = info->max_value;
   if (is("bad-group"))
      info->group_id = 7;
}

static int
describe_query(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   if (!info || index >= num_counters())
      return info ? is("endless") : (int)num_counters();

   snprintf(counter_names[index], sizeof(counter_names[index]), "%s-%u", name, index);
   info->name = counter_names[index];
   info->max_value.u64 = 1000;
   info->result_type = GLPERFMON_RESULT_CUMULATIVE;
   info->group_id = index / GROUP_SIZE;
   if (index == 1)
      spoil_description(info);
   return 1;
}

static void *
create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   if ((is("refuses-one") && queries[0] == 2) || (is("overstates") && num_queries == MAX_ACTIVE))
      return NULL;

   struct query *query = calloc(1, sizeof(*query));
   if (query)
      query->num_counters = num_queries;
   return query;
}

static void
destroy_query(void *context, void *query)
{
   if (num_active)
      crash_if("crashes-when-lost");
   free(query);
}

/* What every counter counts. Unlike time, it does not depend on the machine's load. */
static uint64_t
count_sleeps(void)
{
   struct rusage usage;

   getrusage(RUSAGE_THREAD, &usage);
   return usage.ru_nvcsw;
}

static bool
begin_query(void *context, void *handle)
{
   struct query *query = handle;

   crash_if("crashes");
   if (is("exits"))
      exit(EXIT_SUCCESS);
   if (is("begin-blocks"))
      usleep(20000);
   if (is("never-begins") || (is("single-use") && query->num_begins) ||
       (is("exclusive") && num_active))
      return false;

   num_active++;
   query->num_begins++;
   query->start = latest_start = count_sleeps();
   return true;
}

static void
end_query(void *context, void *handle)
{
   struct query *query = handle;

   hang_if("hangs");
   if (is("end-blocks"))
      usleep(20000);

   num_active--;
   query->num_polls = 0;
   query->value = count_sleeps() - (is("shares-state") ? latest_start : query->start);
}

static bool
get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   struct query *query = handle;

   if (wait ? is("never-waits") : is("needs-waiting") || (is("late") && query->num_polls++ < 20))
      return false;

   for (unsigned i = 0; i < query->num_counters + is("overruns") && !is("writes-nothing"); i++) {
      results[i].valid = true;
      if (!is("writes-no-value"))
         results[i].value.u64 = is("out-of-range") ? 1001 : query->value;
   }
   return true;
}

const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   static struct glperfmon_backend backend;

   backend = (struct glperfmon_backend){
      .version = is("unversioned") ? 0
                 : is("version-1") ? 1
                                   : host_version + is("too-new"),
      .name = name,
      .screen_create = screen_create,
      .get_driver_query_group_info = describe_group,
      .get_driver_query_info = describe_query,
      .create_batch_query = create_batch_query,
      .destroy_query = destroy_query,
      .begin_query = begin_query,
      .end_query = is("incomplete") ? NULL : end_query,
      .get_query_result = get_query_result,
   };
   return is("declines") ? NULL : &backend;
}
