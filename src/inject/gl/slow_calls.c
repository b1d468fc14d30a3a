/* SPDX-License-Identifier: MIT */
#include "inject/gl/slow_calls.h"

#include <errno.h>
#include <stdlib.h>

#include "inject/capture/call_stack.h"
#include "inject/capture/state.h"
#include "inject/gl/programs.h"
#include "util/text.h"

/* A call that is slow in every frame, such as a wait for the GPU, is recorded this many times at
 * once, and from then on only now and then, or when it is slower than it usually is. */
#define MAX_BURST 64
#define STEADY_PAUSE NS_PER_S
#define OUTLIER_RATIO 2

/* One that is slow again after this many frames is another hitch, and starts afresh. */
#define MIN_FRAMES_APART 7

struct call_site {
   const void *caller;
   uint64_t usual_duration;
   uint64_t paid_until; /* each recorded call moves this on by STEADY_PAUSE */
   uint64_t last_frame;
};

struct slow_calls {
   struct stream stream;
   described_modules modules;
   struct call_site sites[61];

   /* The latest calls whose objects had no label. */
   struct {
      struct object_facts object;
      uint64_t start;
   } unlabelled[16];
   unsigned num_unlabelled;
};

static bool
is_worth_recording(struct slow_calls *calls, const struct slow_call *call, uint64_t frame)
{
   struct call_site *site = &calls->sites[(uintptr_t)call->caller % ARRAY_SIZE(calls->sites)];

   if (site->caller != call->caller || frame - site->last_frame >= MIN_FRAMES_APART)
      *site = (struct call_site){call->caller, call->duration};
   site->last_frame = frame;

   bool is_outlier = call->duration >= OUTLIER_RATIO * site->usual_duration;
   bool is_paid_for = site->paid_until < call->start + MAX_BURST * STEADY_PAUSE;

   /* One long call must not hide the next. */
   site->usual_duration =
      (7 * site->usual_duration + MIN2(call->duration, OUTLIER_RATIO * site->usual_duration)) / 8;
   if (is_paid_for)
      site->paid_until = MAX2(site->paid_until, call->start) + STEADY_PAUSE;
   return is_paid_for || is_outlier;
}

static void
write_call(struct layer_context *ctx, struct slow_call *call)
{
   struct slow_calls *calls = ctx->slow_calls;
   struct code_address stack[MAX_STACK_DEPTH];
   char label[MAX_STRING_LENGTH + 1] = "";

   if (!stream_is_open(&calls->stream)) {
      calls->modules.count = 0;
      if (!stream_open(&calls->stream))
         return;
   }

   unsigned depth = call_stack_take(stack, &calls->stream, &calls->modules);

   /* GL takes no query between glBegin and glEnd. After a quick call, one could have to wait for
    * the driver's thread. */
   bool may_ask = !ctx->info.in_begin_end && strcmp(call->function, "glBegin") != 0 &&
                  call->duration >= MIN_SLOW_CALL_TIME;
   if (call->subject.facts.kind == OBJECT_PROGRAM)
      call->subject.facts.hash = programs_hash(ctx, call->subject.facts.name);
   if (may_ask)
      objects_describe(ctx, &call->subject, label);

   const struct object_facts *object = &call->subject.facts;
   size_t max_source = may_ask && object->kind == OBJECT_SHADER ? MAX_SLOW_CALL_SOURCE_LENGTH : 0;
   struct slow_call_message *message =
      stream_reserve(&calls->stream, sizeof(*message) + depth * sizeof(*stack) + 2 * sizeof(label) +
                                        max_source + 1);
   if (!message)
      return;

   *message = (struct slow_call_message){
      .kind = call->kind,
      .depth = depth,
      .thread = window_calling_thread(),
      .context = ctx->capture->id,
      .start = call->start,
      .end = call->start + call->duration,
      .vertices = call->vertices,
      .object = *object,
   };
   char *out = mempcpy(message->stack, stack, depth * sizeof(*stack));
   out = text_append(out, call->function, MAX_STRING_LENGTH);
   out = text_append(out, label, MAX_STRING_LENGTH);
   stream_commit(&calls->stream, MESSAGE_SLOW_CALL,
                 objects_copy_source(ctx, object, out, max_source));

   if (object->name && !label[0]) {
      unsigned index = calls->num_unlabelled++ % ARRAY_SIZE(calls->unlabelled);

      calls->unlabelled[index].object = *object;
      calls->unlabelled[index].start = call->start;
   }
}

void
slow_calls_note(struct layer_context *ctx, struct slow_call *call)
{
   int saved_errno = errno;

   if (ctx->capture && session_request()->stacks != STACKS_OFF && window_wants(call->start) &&
       (ctx->slow_calls || (ctx->slow_calls = calloc(1, sizeof(*ctx->slow_calls)))) &&
       is_worth_recording(ctx->slow_calls, call, ctx->tallies[TALLY_FRAMES]))
      write_call(ctx, call);
   errno = saved_errno;
}

static void
write_label(struct layer_context *ctx, uint64_t start, const char *label, size_t max_length)
{
   struct stream *stream = &ctx->slow_calls->stream;
   struct object_label_message *message = stream_reserve(stream, sizeof(*message) + max_length + 1);

   if (message) {
      *message = (struct object_label_message){.context = ctx->capture->id, .start = start};
      stream_commit(stream, MESSAGE_OBJECT_LABEL, text_append(message->label, label, max_length));
   }
}

void
slow_calls_label(struct layer_context *ctx, GLenum identifier, GLuint name, GLsizei length,
                 const char *label)
{
   struct slow_calls *calls = ctx->slow_calls;

   if (!calls || !label || !name || !stream_is_open(&calls->stream))
      return;

   for (size_t i = 0; i < ARRAY_SIZE(calls->unlabelled); i++) {
      struct object_facts *object = &calls->unlabelled[i].object;

      if (object->name == name && object->kind == objects_kind_of(identifier)) {
         write_label(ctx, calls->unlabelled[i].start, label,
                     length < 0 ? MAX_STRING_LENGTH : MIN2(length, MAX_STRING_LENGTH));
         object->name = 0;
      }
   }
}

void
slow_calls_finish(struct layer_context *ctx)
{
   if (ctx->slow_calls) {
      stream_close(&ctx->slow_calls->stream);
      free(ctx->slow_calls->modules.items);
      free(ctx->slow_calls);
   }
}
