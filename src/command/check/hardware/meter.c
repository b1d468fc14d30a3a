/* SPDX-License-Identifier: MIT */
#include "command/check/hardware/meter.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/registry.h"
#include "command/check/hardware/gl.h"
#include "command/check/watch.h"
#include "command/support/fail.h"
#include "core/catalog.h"

struct search {
   struct metered *counter;
   bool has_group;
};

/* The extension has no units, and does not say whose a counter is. The built-in tables do. */
static void
look_for_description(const struct catalog_entry *entry, void *data)
{
   struct search *search = data;
   struct metered *counter = search->counter;

   if (strcmp(entry->group.name, counter->group_name) != 0)
      return;

   search->has_group = true;
   if (fnmatch(entry->query.name, counter->name, 0) == 0)
      snprintf(counter->unit, sizeof(counter->unit), "%s", entry->query.unit ?: "");
}

static bool
describe(struct catalog *builtins, struct metered *counter)
{
   struct search search = {counter};

   catalog_visit(builtins, look_for_description, &search);
   return search.has_group;
}

/* The layer numbers groups and counters from 0. */
static void
add_group(struct meter *meter, struct catalog *builtins, GLuint group)
{
   struct metered counter = {.group = group};
   GLint count = 0;

   GL(GetPerfMonitorCountersAMD)(group, &count, NULL, 0, NULL);
   GL(GetPerfMonitorGroupStringAMD)
   (group, sizeof(counter.group_name) - 1, NULL, counter.group_name);
   if (!describe(builtins, &counter)) {
      meter->num_foreign += count;
      return;
   }

   for (; counter.id < (GLuint)count; counter.id++) {
      GL(GetPerfMonitorCounterStringAMD)
      (group, counter.id, sizeof(counter.name) - 1, NULL, counter.name);
      GL(GetPerfMonitorCounterInfoAMD)(group, counter.id, GL_COUNTER_TYPE_AMD, &counter.type);
      describe(builtins, &counter);
      must_succeed(array_push(&meter->counters, counter));
   }
}

void
meter_init(struct meter *meter)
{
   struct catalog builtins;
   GLint num_groups = 0;

   *meter = (struct meter){0};
   must_succeed(catalog_init(&builtins, builtin_backends, NULL));
   GL(GetPerfMonitorGroupsAMD)(&num_groups, 0, NULL);
   for (GLint group = 0; group < num_groups; group++)
      add_group(meter, &builtins, group);
   catalog_lose(&builtins);
   catalog_finish(&builtins);
}

static double
take_value(const GLuint **words, GLenum type)
{
   union glperfmon_value value;
   size_t size = type == GL_UNSIGNED_INT64_AMD ? sizeof(value.u64) : sizeof(value.u32);

   memcpy(&value, *words, size);
   *words += size / sizeof(**words);
   if (type == GL_UNSIGNED_INT64_AMD)
      return (double)value.u64;
   return type == GL_UNSIGNED_INT ? (double)value.u32 : value.f;
}

/* Records come in the order of `counters`, less those that have no value. */
static void
read_result(GLuint monitor, struct metered **counters, unsigned count, enum workload workload)
{
   GLuint *records = must_allocate(calloc(count, 4 * sizeof(GLuint)));
   const GLuint *next = records;
   GLint size = 0;

   GL(GetPerfMonitorCounterDataAMD)
   (monitor, GL_PERFMON_RESULT_AMD, (GLsizei)(count * 4 * sizeof(GLuint)), records, &size);
   for (unsigned i = 0; i < count && next + 2 < records + size / sizeof(GLuint); i++) {
      if (next[0] == counters[i]->group && next[1] == counters[i]->id) {
         next += 2;
         counters[i]->readings[workload].value = take_value(&next, counters[i]->type);
      }
   }
   free(records);
}

/* Counters that cannot begin together are measured in halves. */
static void
measure(struct metered **counters, unsigned count, enum workload workload)
{
   GLuint monitor;

   GL(GenPerfMonitorsAMD)(1, &monitor);
   for (unsigned i = 0; i < count; i++) {
      counters[i]->readings[workload].value = NAN;
      GL(SelectPerfMonitorCountersAMD)(monitor, GL_TRUE, counters[i]->group, 1, &counters[i]->id);
   }

   GL(BeginPerfMonitorAMD)(monitor);
   if (GL(GetError)() == GL_NO_ERROR) {
      /* llvmpipe takes the first timestamp when it has run all that was queued with it. */
      GL(Finish)();
      struct work_done work = workload_run(workload);
      GL(EndPerfMonitorAMD)(monitor);

      read_result(monitor, counters, count, workload);
      for (unsigned i = 0; i < count; i++)
         counters[i]->readings[workload].work = work;
   } else if (count > 1) {
      measure(counters, count / 2, workload);
      measure(counters + count / 2, count - count / 2, workload);
   }
   GL(DeletePerfMonitorsAMD)(1, &monitor);
}

void
meter_measure(struct meter *meter, enum workload workload)
{
   ARRAY(struct metered *) wanted = {0};

   array_foreach (counter, &meter->counters) {
      if (counter->is_wanted[workload])
         must_succeed(array_push(&wanted, counter));
      counter->is_wanted[workload] = false;
   }

   watch_step("measuring %s", workload_name(workload));
   if (wanted.count && workload_prepare(workload)) {
      measure(wanted.items, wanted.count, workload);
   } else {
      array_foreach (counter, &wanted)
         (*counter)->readings[workload] = (struct reading){NAN, {.is_impossible = true}};
   }
   free(wanted.items);
}
