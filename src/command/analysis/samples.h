/* SPDX-License-Identifier: MIT */

/* Reads the stacks that were taken of a thread, and its slow GL calls. */
#ifndef COMMAND_ANALYSIS_SAMPLES_H
#define COMMAND_ANALYSIS_SAMPLES_H

#include "command/recording/activity.h"
#include "command/recording/reader.h"

/* A stretch of one process's time. */
struct stretch {
   int64_t process;
   int64_t tid; /* or 0 for all its threads */
   double start, end;
};

struct sampled_stack {
   int64_t time, tid, stack;
   double weight; /* nanoseconds, or for ACTIVITY_FAULTING faults */
   enum activity activity;
   const char *target; /* "" if there is none */
};

/* The sample lasts until the visitor returns. */
typedef void sample_visitor(void *data, const struct sampled_stack *sample);

/* Visits, in order of time, the samples that were taken at one rate throughout. */
void samples_visit_steady(const struct reader *reader, struct stretch stretch,
                          sample_visitor *visit, void *data);

/* Likewise for those that were taken because a frame was late. */
void samples_visit_late(const struct reader *reader, struct stretch stretch, sample_visitor *visit,
                        void *data);

/* How long those show the thread running outside the kernel. They miss a frame's start. */
double samples_late_user_time(const struct reader *reader, struct stretch stretch);

/* What is not known is 0 or "". */
struct gl_object {
   const char *kind;
   int64_t name;
   const char *label, *format, *source, *hash;
   int64_t width, height, depth, size;
};

struct recorded_call {
   int64_t time, stack;
   double duration;
   const char *function, *kind;
   struct gl_object object;
   int64_t vertices;
};

typedef void call_visitor(void *data, const struct recorded_call *call);

/* Visits the slowest first. */
void samples_visit_calls(const struct reader *reader, struct stretch stretch, call_visitor *visit,
                         void *data);

#endif
