/* SPDX-License-Identifier: MIT */
#include "inject/capture/spans.h"

#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "util/seccomp.h"
#include "util/text.h"

FAST_THREAD_LOCAL struct span_stream *span_stream_current;

static bool
describe_thread(struct span_stream *own)
{
   char kernels_name[16] = "";
   const char *name = own->thread_name ? own->thread_name : kernels_name;

   if (!own->thread_name && !seccomp_is_confined())
      prctl(PR_GET_NAME, kernels_name);
   return stream_describe(&own->stream, MESSAGE_OWN_TRACK, &(struct description){.id = gettid()},
                          &name, 1);
}

/* A thread often gets its name after it has started. */
static void
finish_thread(void *block)
{
   struct span_stream *own = block;

   if (stream_is_open(&own->stream))
      describe_thread(own);
   stream_close(&own->stream);
   own->thread_name = NULL;
   span_stream_current = NULL;
}

static struct span_stream *
own_stream(void)
{
   static struct per_thread_pool pool = {sizeof(struct span_stream), finish_thread};
   struct span_stream *own = span_stream_current;

   if (likely(own))
      return own;
   if (!(own = per_thread_take(&pool))) {
      session_get()->num_dropped++;
      return NULL;
   }

   own->start_time = session_request()->start_time;
   own->duration = session_request()->stop_time - own->start_time;
   span_stream_current = own;
   per_thread_keep(&own->block);
   return own;
}

static bool
open_stream(struct span_stream *own)
{
   if (!stream_open(&own->stream))
      return false;

   memset(own->described, 0, sizeof(own->described));
   return describe_thread(own);
}

static bool
describe_atom(struct span_stream *own, uint32_t id)
{
   const struct atom *atom = atom_find(id);

   if (!atom) {
      session_get()->num_dropped++;
      return false;
   }
   if (span_stream_knows(own, id))
      return true;

   const char *strings[LABEL_STRING_COUNT] = {atom->category, atom->domain, atom->name};
   if (!stream_describe(&own->stream, MESSAGE_LABEL, &(struct description){.id = id}, strings,
                        LABEL_STRING_COUNT))
      return false;
   own->described[id / 64] |= UINT64_C(1) << id % 64;
   return true;
}

static bool
describe_track(struct span_stream *own, int32_t track)
{
   return track >= 0 || describe_atom(own, -(uint32_t)track);
}

static char *
append_argument(char *out, const struct glperfmon_argument *argument)
{
   *out++ = (char)argument->type;
   out = text_append(out, argument->key, MAX_ARGUMENT_KEY_LENGTH);
   if (argument->type == GLPERFMON_ARGUMENT_TEXT)
      return text_append(out, argument->text, MAX_ARGUMENT_TEXT_LENGTH);
   return mempcpy(out, &argument->u64, sizeof(argument->u64));
}

static void
write_event(enum message_type type, const struct event_message *fields,
            const struct glperfmon_argument *arguments, unsigned num_arguments)
{
   struct span_stream *own = own_stream();

   if (!own || !span_stream_wants(own, fields->start) ||
       !(stream_is_open(&own->stream) || open_stream(own)) || !describe_atom(own, fields->label) ||
       !describe_track(own, fields->track) || !describe_track(own, fields->end_track))
      return;

   num_arguments = MIN2(num_arguments, GLPERFMON_MAX_ARGUMENTS);
   struct event_message *message =
      stream_reserve(&own->stream, sizeof(*message) + num_arguments * MAX_ARGUMENT_SIZE);
   if (!message)
      return;

   *message = *fields;
   message->num_arguments = num_arguments;
   char *out = message->arguments;
   for (unsigned i = 0; i < num_arguments; i++)
      out = append_argument(out, &arguments[i]);
   stream_commit(&own->stream, type, out);
}

static void
write_span_as(enum message_type type, const struct glperfmon_span *span, uint64_t end)
{
   const struct event_message fields = {
      .label = span->label,
      .start = span->start,
      .end = end,
      .value = span->value,
      .track = span->track,
      .has_value = span->has_value,
   };

   write_event(type, &fields, span->arguments, span->num_arguments);
}

static void
write_span(const struct glperfmon_span *span)
{
   if (span->track || span->has_value || span->num_arguments || span->label >= MAX_ATOMS ||
       !spans_try_plain(span->label, span->start, span->end))
      write_span_as(MESSAGE_SPAN, span, span->end);
}

static void
write_instant(const struct glperfmon_span *instant)
{
   write_span_as(MESSAGE_INSTANT, instant, instant->start);
}

static void
write_sample(uint32_t label, uint64_t time, double value)
{
   const struct event_message fields = {.label = label, .start = time, .end = time, .real = value};

   write_event(MESSAGE_SAMPLE, &fields, NULL, 0);
}

static void
write_flow(uint32_t label, struct glperfmon_point from, struct glperfmon_point to)
{
   const struct event_message fields = {
      .label = label,
      .start = from.time,
      .end = to.time,
      .track = from.track,
      .end_track = to.track,
   };

   write_event(MESSAGE_FLOW, &fields, NULL, 0);
}

static uint32_t
intern_label(const char *category, const char *domain, const char *name)
{
   const struct atom *atom = atom_intern(category, domain, name);

   return atom ? atom->id : 0;
}

static int32_t
named_track(const char *name)
{
   uint32_t id = intern_label("track", NULL, name);

   return -(int32_t)(id ? id : MAX_ATOMS);
}

static void
name_thread(const char *name)
{
   const struct atom *atom = atom_intern("track", NULL, name);
   struct span_stream *own = own_stream();

   if (!own || !atom)
      return;

   own->thread_name = atom->name;
   if (stream_is_open(&own->stream))
      describe_thread(own);
   else
      open_stream(own);
}

const struct glperfmon_span_sink *
spans_sink(void)
{
   static const struct glperfmon_span_sink sink = {
      .label = intern_label,
      .named_track = named_track,
      .name_thread = name_thread,
      .span = write_span,
      .instant = write_instant,
      .sample = write_sample,
      .flow = write_flow,
   };

   return session_get() && session_num_chunks() ? &sink : NULL;
}
