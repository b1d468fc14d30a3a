/* SPDX-License-Identifier: MIT */

/* Whole frames, for the recorder and its peers. */
#include "setup.h"
#include "workload.h"

static void
empty_frame(struct job *job, unsigned count)
{
   while (count--)
      window_swap();
}

static void
cleared_frame(struct job *job, unsigned count)
{
   while (count--) {
      glClear(GL_COLOR_BUFFER_BIT);
      window_swap();
   }
}

/* The number is how many draws. */
static void
drawn_frame(struct job *job, unsigned count)
{
   while (count--) {
      glClear(GL_COLOR_BUFFER_BIT);
      for (unsigned i = 0; i < job->numbers[0]; i++)
         glDrawArrays(GL_TRIANGLES, 0, 3);
      window_swap();
   }
}

#define NUM_PASSES 100

/* A frame's queries of the default counters, and each pass's time and vertices. */
struct frame_queries {
   GLuint stamps[2], samples, fragments;
   GLuint passes[NUM_PASSES][3];
};

static void
draw_passes(const struct frame_queries *queries)
{
   for (unsigned i = 0; i < NUM_PASSES; i++) {
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, i, -1, "a render pass");
      if (queries) {
         glQueryCounter(queries->passes[i][0], GL_TIMESTAMP);
         glBeginQuery(GL_VERTICES_SUBMITTED, queries->passes[i][1]);
      }
      glDrawArrays(GL_TRIANGLES, 0, 3);
      if (queries) {
         glEndQuery(GL_VERTICES_SUBMITTED);
         glQueryCounter(queries->passes[i][2], GL_TIMESTAMP);
      }
      glPopDebugGroup();
   }
}

static void
passes(struct job *job, unsigned count)
{
   while (count--) {
      draw_passes(NULL);
      window_swap();
   }
}

static void
passes_by_hand(struct job *job, unsigned count)
{
   union {
      struct frame_queries of;
      GLuint all[sizeof(struct frame_queries) / sizeof(GLuint)];
   } queries;
   GLuint64 value;

   glGenQueries(sizeof(queries) / sizeof(GLuint), queries.all);
   while (count--) {
      glQueryCounter(queries.of.stamps[0], GL_TIMESTAMP);
      glBeginQuery(GL_SAMPLES_PASSED, queries.of.samples);
      glBeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, queries.of.fragments);
      draw_passes(&queries.of);
      glEndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
      glEndQuery(GL_SAMPLES_PASSED);
      glQueryCounter(queries.of.stamps[1], GL_TIMESTAMP);
      window_swap();

      for (unsigned i = 0; i < sizeof(queries) / sizeof(GLuint); i++) {
         glGetQueryObjectui64v(queries.all[i], GL_QUERY_RESULT_AVAILABLE, &value);
         glGetQueryObjectui64v(queries.all[i], GL_QUERY_RESULT, &value);
      }
   }
   glDeleteQueries(sizeof(queries) / sizeof(GLuint), queries.all);
}

const struct workload frame_workloads[] = {
   {"drawn-frame", drawn_frame},       {"passes", passes},
   {"passes-by-hand", passes_by_hand}, {"empty-frame", empty_frame},
   {"cleared-frame", cleared_frame},   {NULL},
};
