/* SPDX-License-Identifier: MIT */
#include "inject/opencl/timeline.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "inject/capture/spans.h"
#include "inject/opencl/layer.h"

/* Names are never freed, so a program that makes queues without end shares their tracks. */
#define MAX_TRACKS 1024

static const struct glperfmon_span_sink *sink;
static uint32_t flow_label;

bool
timeline_init(void)
{
   if ((sink = spans_sink()))
      flow_label = sink->label("cl-enqueue", NULL, "enqueue");
   return sink;
}

int32_t
timeline_add_queue(const char *device_name)
{
   static atomic_uint num_queues;
   char name[MAX_ATOM_PART_LENGTH + 1];

   if (!sink)
      return 0;

   snprintf(name, sizeof(name), "OpenCL queue %u: %s", num_queues++ % MAX_TRACKS + 1, device_name);
   return sink->named_track(name);
}

static uint32_t
lasting_label(_Atomic uint32_t *label, const char *category, const char *name)
{
   if (unlikely(!*label))
      *label = sink->label(category, NULL, name);
   return *label;
}

/* A kernel is often enqueued many times in a row, and comparing is cheaper than looking up. */
static uint32_t
kernel_name_label(const char *name)
{
   static _Atomic uint32_t latest;
   const struct atom *atom = atom_find(latest);

   if (atom && strcmp(atom->name, name) == 0)
      return atom->id;

   uint32_t label = sink->label("kernel", NULL, name);
   latest = label;
   return label;
}

static uint32_t
kernel_label(cl_kernel kernel)
{
   char name[MAX_ATOM_PART_LENGTH + 1], *long_name = NULL;
   size_t size = 0;

   if (below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof(name), name, NULL) ==
       CL_SUCCESS)
      return kernel_name_label(name);

   /* A driver refuses to cut a name, and those of C++ templates are long. */
   below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
   if ((long_name = calloc(1, size + 1)))
      below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, long_name, NULL);

   uint32_t label = sink->label("kernel", NULL, long_name);
   free(long_name);
   return label;
}

/* gettid() is a system call, so its result is kept until the process forks. */
static int32_t
thread_id(void)
{
   static _Thread_local struct {
      uint32_t process;
      int32_t id;
   } own;

   if (unlikely(own.process != session_process)) {
      own.process = session_process;
      own.id = gettid();
   }
   return own.id;
}

void
timeline_write_enqueue(const struct enqueue *enqueue, struct command *command)
{
   struct enqueue_function *function = enqueue->function;

   if (!sink)
      return;

   sink->span(&(struct glperfmon_span){
      .label = lasting_label(&function->label, "cl-enqueue", function->name),
      .start = command->called,
      .end = command->returned,
   });

   command->thread = thread_id();
   command->label = enqueue->kernel ? kernel_label(enqueue->kernel)
                                    : lasting_label(&function->command_label, "cl-command",
                                                    function->command_type);
   for (unsigned i = 0; i < MIN2(enqueue->dimensions, MAX_DIMENSIONS); i++) {
      command->global_size[i] = enqueue->global_size ? enqueue->global_size[i] : 0;
      command->local_size[i] = enqueue->local_size ? enqueue->local_size[i] : 0;
   }
}

static struct glperfmon_argument *
add_unless_zero(struct glperfmon_argument *out, const char *key, uint64_t value)
{
   *out = (struct glperfmon_argument){key, GLPERFMON_ARGUMENT_U64, .u64 = value};
   return out + (value != 0);
}

static unsigned
list_arguments(const struct command *command, const cl_ulong *stamps,
               struct glperfmon_argument arguments[GLPERFMON_MAX_ARGUMENTS])
{
   static const char *const stamp_keys[] = {"queued", "submit", "start", "end"};
   static const char *const global_keys[] = {"global_x", "global_y", "global_z"};
   static const char *const local_keys[] = {"local_x", "local_y", "local_z"};
   struct glperfmon_argument *out = add_unless_zero(arguments, "bytes", command->bytes);

   for (unsigned i = 0; i < MAX_DIMENSIONS; i++)
      out = add_unless_zero(out, global_keys[i], command->global_size[i]);
   for (unsigned i = 0; i < MAX_DIMENSIONS; i++)
      out = add_unless_zero(out, local_keys[i], command->local_size[i]);
   for (unsigned i = 0; i < STAMP_COUNT; i++)
      out = add_unless_zero(out, stamp_keys[i], stamps[i]);
   return out - arguments;
}

/* The span keeps the device's own duration, and moves to where it can have been: after its enqueue,
 * before it was seen to have ended, and clear of the commands that it did not overlap. */
static void
place(struct glperfmon_span *span, const struct command *command, const struct outcome *outcome)
{
   struct queue *queue = command->queue;
   const cl_ulong *stamps = outcome->stamps;
   uint64_t duration =
      MIN2(stamps[STAMP_END] - stamps[STAMP_START], outcome->seen - command->called);

   /* Without the device's timer, QUEUED lies within the enqueue call. Failing that too, all we know
    * is that the command ran between its enqueue and the moment that we saw it had ended. */
   struct device_reading guess =
      outcome_has_delay(outcome, command)
         ? (struct device_reading){stamps[STAMP_QUEUED], command->called, command->returned}
         : (struct device_reading){stamps[STAMP_START], command->called, outcome->seen - duration};

   if (outcome->timer.latest)
      device_clock_correct(&queue->clock, outcome->timer);
   else if (!queue->facts.has_timer || !queue->clock.host)
      device_clock_correct(&queue->clock, guess);

   struct period *room = placements_insert(&queue->placements,
                                           (struct period){stamps[STAMP_START], stamps[STAMP_END]});
   uint64_t start = device_clock_to_host(&queue->clock, stamps[STAMP_START]);

   start = MAX2(MIN2(start, room->end - duration), room->start);
   span->start = MIN2(MAX2(start, command->called), outcome->seen - duration);
   span->end = span->start + duration;
   *room = (struct period){span->start, span->end};
}

void
timeline_write_command(const struct command *command, const struct outcome *outcome)
{
   struct glperfmon_argument arguments[GLPERFMON_MAX_ARGUMENTS];

   if (!sink)
      return;

   struct glperfmon_span span = {
      .label = command->label,
      .track = command->queue->facts.track,
      .value = outcome->stamps[STAMP_START] - outcome->stamps[STAMP_QUEUED],
      .has_value = outcome_has_delay(outcome, command),
      .num_arguments = list_arguments(command, outcome->stamps, arguments),
      .arguments = arguments,
   };
   place(&span, command, outcome);
   sink->span(&span);
   sink->flow(flow_label, (struct glperfmon_point){command->thread, command->called},
              (struct glperfmon_point){span.track, span.start});
}
