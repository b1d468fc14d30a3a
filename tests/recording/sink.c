/* SPDX-License-Identifier: MIT */

/* Hands the span sink to a test: as a plug-in the host's, and otherwise a copy of its own, as a
 * collector in a program with no GL has it. */
#include "inject/capture/collectors.h"
#include "inject/capture/spans.h"

GLPERFMON_EXPORT const struct glperfmon_span_sink *sink_of_host;
GLPERFMON_EXPORT const struct glperfmon_span_sink *sink_of_collector(void);
GLPERFMON_EXPORT void write_raw(const void *message, size_t size);

const struct glperfmon_span_sink *
sink_of_collector(void)
{
   collectors_add("test");
   return spans_sink();
}

/* The thread has written a span before. The message's size is set here. */
void
write_raw(const void *message, size_t size)
{
   struct stream *stream = &span_stream_current->stream;
   char *out = stream_reserve(stream, size);

   stream_commit(stream, *(const uint16_t *)message, __builtin_mempcpy(out, message, size));
}

static void *
keep_sink(const struct glperfmon_host *host)
{
   sink_of_host = host->spans;
   return (void *)host;
}

static int
no_groups(void *screen, unsigned index, struct glperfmon_query_group_info *info)
{
   return 0;
}

static int
no_queries(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   return 0;
}

const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   static const struct glperfmon_backend backend = {
      .version = GLPERFMON_BACKEND_VERSION,
      .name = "sink",
      .eager = true,
      .screen_create = keep_sink,
      .get_driver_query_group_info = no_groups,
      .get_driver_query_info = no_queries,
   };

   return &backend;
}
