/* SPDX-License-Identifier: MIT */

/* The span sink. Each thread writes a stream of its own, and tells it each label on first use. */
#ifndef INJECT_CAPTURE_SPANS_H
#define INJECT_CAPTURE_SPANS_H

#include "inject/capture/stream.h"
#include "util/atom.h"
#include "util/per_thread.h"

struct span_stream {
   struct per_thread block;
   struct stream stream;
   uint64_t start_time, duration; /* that the user asked for */
   const char *thread_name;       /* NULL for the kernel's */
   uint64_t described[MAX_ATOMS / 64];
};

/* NULL until the thread writes. */
extern FAST_THREAD_LOCAL struct span_stream *span_stream_current;

/* NULL unless the command is recording. */
const struct glperfmon_span_sink *spans_sink(void);

static inline bool
span_stream_knows(const struct span_stream *own, uint32_t atom)
{
   return own->described[atom / 64] & UINT64_C(1) << atom % 64;
}

static inline bool
span_stream_wants(const struct span_stream *own, uint64_t time)
{
   return time - own->start_time < own->duration;
}

/* The usual case of the sink's `span`, without a call: the thread's own track, no value and no
 * arguments. If it returns false, nothing has happened, and the sink must be called. */
static inline bool
spans_try_plain(uint32_t label, uint64_t start, uint64_t end)
{
   struct span_stream *own = span_stream_current;

   if (unlikely(!own || !stream_has_room(&own->stream, sizeof(struct plain_span_message)) ||
                !span_stream_knows(own, label) || !span_stream_wants(own, start)))
      return false;

   struct plain_span_message *message = stream_next(&own->stream);
   message->label = label;
   message->start = start;
   message->end = end;
   stream_commit(&own->stream, MESSAGE_PLAIN_SPAN, message + 1);
   return true;
}

#endif
