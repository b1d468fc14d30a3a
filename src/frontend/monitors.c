/* SPDX-License-Identifier: MIT */

/* The entry points that take monitors. An error can run the program's debug callback, so none
 * of them touches a monitor after raising one. */
#include "core/records.h"
#include "frontend/context.h"
#include "frontend_entry_points.h"

static inline struct monitor *
find_monitor(struct glperfmon_context *ctx, GLuint name)
{
   GLuint index = name - 1;

   if (unlikely(index >= ctx->monitors.count || !ctx->monitors.items[index].in_use))
      return NULL;
   return &ctx->monitors.items[index].monitor;
}

static inline struct monitor *
require_monitor(struct glperfmon_context *ctx, const char *caller, GLuint name)
{
   struct monitor *monitor = find_monitor(ctx, name);

   if (unlikely(!monitor))
      frontend_report(ctx, GL_INVALID_VALUE, "%s(there is no monitor %u)", caller, name);
   return monitor;
}

static inline bool
require_count(struct glperfmon_context *ctx, const char *caller, GLsizei count)
{
   if (unlikely(count < 0))
      frontend_report(ctx, GL_INVALID_VALUE, "%s(the count is %d)", caller, count);
   return count >= 0;
}

COLD static void
report_failure(struct glperfmon_context *ctx, const char *caller, enum plan_status status)
{
   if (status == PLAN_NO_MEMORY)
      frontend_report(ctx, GL_OUT_OF_MEMORY, "%s(out of memory)", caller);
   else if (status == PLAN_OVER_MAXIMUM)
      frontend_report(ctx, GL_INVALID_OPERATION, "%s(too many counters of one group)", caller);
   else
      frontend_report(ctx, GL_INVALID_OPERATION, "%s(these counters cannot start now)", caller);
}

void
frontend_GenPerfMonitorsAMD(struct glperfmon_context *ctx, GLsizei n, GLuint *monitors)
{
   static const char caller[] = "glGenPerfMonitorsAMD";

   if (!require_count(ctx, caller, n) || !monitors)
      return;
   if ((uint32_t)n > ctx->num_free && !array_reserve(&ctx->monitors, n - ctx->num_free)) {
      report_failure(ctx, caller, PLAN_NO_MEMORY);
      return;
   }

   for (GLsizei i = 0; i < n; i++) {
      GLuint name = ctx->first_free;

      if (name) {
         ctx->first_free = ctx->monitors.items[name - 1].next_free;
         ctx->num_free--;
      } else {
         name = ++ctx->monitors.count;
      }
      ctx->monitors.items[name - 1] = (struct named_monitor){.in_use = true};
      monitors[i] = name;
   }
}

void
frontend_DeletePerfMonitorsAMD(struct glperfmon_context *ctx, GLsizei n, GLuint *monitors)
{
   static const char caller[] = "glDeletePerfMonitorsAMD";

   if (!require_count(ctx, caller, n) || !monitors)
      return;
   for (GLsizei i = 0; i < n; i++) {
      if (!require_monitor(ctx, caller, monitors[i]))
         return;
   }

   for (GLsizei i = 0; i < n; i++) {
      struct named_monitor *named = &ctx->monitors.items[monitors[i] - 1];

      if (!named->in_use)
         continue; /* it is in the list twice */
      if (named->monitor.state == MONITOR_ACTIVE)
         monitor_end(&named->monitor);
      monitor_finish(&named->monitor);

      named->in_use = false;
      named->next_free = ctx->first_free;
      ctx->first_free = monitors[i];
      ctx->num_free++;
   }
}

void
frontend_SelectPerfMonitorCountersAMD(struct glperfmon_context *ctx, GLuint monitor,
                                      GLboolean enable, GLuint group, GLint numCounters,
                                      GLuint *counterList)
{
   static const char caller[] = "glSelectPerfMonitorCountersAMD";
   struct monitor *found = require_monitor(ctx, caller, monitor);
   struct counter_id id;

   if (!found || !frontend_require_group(ctx, caller, group, &id.group) ||
       !require_count(ctx, caller, numCounters))
      return;
   if (numCounters && !counterList) {
      frontend_report(ctx, GL_INVALID_VALUE, "%s(counterList is NULL)", caller);
      return;
   }
   for (GLint i = 0; i < numCounters; i++) {
      if (!frontend_require_counter(ctx, caller, group, counterList[i], &id))
         return;
   }

   enum plan_status status =
      monitor_select(ctx->catalog, found, enable, id.group, counterList, numCounters);
   if (status != PLAN_OK)
      report_failure(ctx, caller, status);
}

void
frontend_BeginPerfMonitorAMD(struct glperfmon_context *ctx, GLuint monitor)
{
   static const char caller[] = "glBeginPerfMonitorAMD";
   struct monitor *found = require_monitor(ctx, caller, monitor);

   if (!found)
      return;
   if (unlikely(found->state == MONITOR_ACTIVE)) {
      frontend_report(ctx, GL_INVALID_OPERATION, "%s(monitor %u is active)", caller, monitor);
      return;
   }

   enum plan_status status = monitor_begin(ctx->catalog, found);
   if (unlikely(status != PLAN_OK))
      report_failure(ctx, caller, status);
}

void
frontend_EndPerfMonitorAMD(struct glperfmon_context *ctx, GLuint monitor)
{
   static const char caller[] = "glEndPerfMonitorAMD";
   struct monitor *found = require_monitor(ctx, caller, monitor);

   if (!found)
      return;
   if (likely(found->state == MONITOR_ACTIVE))
      monitor_end(found);
   else
      frontend_report(ctx, GL_INVALID_OPERATION, "%s(monitor %u is not active)", caller, monitor);
}

COLD static void
report_failed_read(struct glperfmon_context *ctx, const struct record *record)
{
   frontend_report(ctx, GL_NO_ERROR, "glGetPerfMonitorCounterDataAMD(%s could not be read, and %s)",
                   catalog_counter(ctx->catalog, record->id)->name,
                   record->result->valid ? "repeats its last good value" : "is left out");
}

static inline uint32_t
write_result(const struct monitor *monitor, GLenum pname, uint32_t room, GLuint *data)
{
   bool ready = monitor->state == MONITOR_READY;

   if (pname == GL_PERFMON_RESULT_AMD && ready)
      return records_pack(monitor->plan, data, room);

   if (pname == GL_PERFMON_RESULT_SIZE_AMD && (ready || monitor->state == MONITOR_ENDED))
      *data = records_size(monitor->plan, ready);
   else
      *data = pname == GL_PERFMON_RESULT_AVAILABLE_AMD && ready;
   return sizeof(*data);
}

void
frontend_GetPerfMonitorCounterDataAMD(struct glperfmon_context *ctx, GLuint monitor, GLenum pname,
                                      GLsizei dataSize, GLuint *data, GLint *bytesWritten)
{
   static const char caller[] = "glGetPerfMonitorCounterDataAMD";
   struct monitor *found = require_monitor(ctx, caller, monitor);
   const struct record *failed = NULL;
   uint32_t written = 0;

   if (!found)
      return;
   if (unlikely(!data)) {
      frontend_report(ctx, GL_INVALID_OPERATION, "%s(data is NULL)", caller);
      return;
   }
   if (unlikely(pname < GL_PERFMON_RESULT_AVAILABLE_AMD || pname > GL_PERFMON_RESULT_AMD)) {
      frontend_report(ctx, GL_INVALID_ENUM, "%s(pname is 0x%x)", caller, pname);
      return;
   }

   if (likely(dataSize >= (GLsizei)sizeof(*data))) {
      if (found->state == MONITOR_ENDED && monitor_collect(found, pname == GL_PERFMON_RESULT_AMD))
         failed = records_settle(ctx->catalog, found->plan);
      written = write_result(found, pname, dataSize, data);
   }
   if (bytesWritten)
      *bytesWritten = (GLint)written;
   if (unlikely(failed))
      report_failed_read(ctx, failed);
}
