/* SPDX-License-Identifier: MIT */

/* Whole frames, for the recorder and its peers. */
#include <stddef.h>

#include "setup.h"
#include "workload.h"

#define NUM_PASSES 100

/* What the default counters need of llvmpipe for a frame. Passes have their own vertices and
 * fragments. */
struct frame_queries {
   GLuint samples, fragments, vertices;
   GLuint passes[NUM_PASSES][2];
};

static void
empty_frame(struct job *job, unsigned count)
{
   while (count--)
      window_swap();
}

/* The number is how many draws follow the clear. */
static void
draw_scene(const struct job *job)
{
   glClear(GL_COLOR_BUFFER_BIT);
   for (unsigned i = 0; i < job->numbers[0]; i++)
      glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void
drawn_frame(struct job *job, unsigned count)
{
   while (count--) {
      draw_scene(job);
      window_swap();
   }
}

static void
draw_passes(const struct frame_queries *queries)
{
   for (unsigned i = 0; i < NUM_PASSES; i++) {
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, i, -1, "a render pass");
      if (queries) {
         glBeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, queries->passes[i][0]);
         glBeginQuery(GL_VERTICES_SUBMITTED, queries->passes[i][1]);
      }
      glDrawArrays(GL_TRIANGLES, 0, 3);
      if (queries) {
         glEndQuery(GL_VERTICES_SUBMITTED);
         glEndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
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

enum content {
   CONTENT_NOTHING,
   CONTENT_SCENE,
   CONTENT_PASSES,
};

static void
measure_frame(const struct job *job, const struct frame_queries *queries, enum content content)
{
   glBeginQuery(GL_SAMPLES_PASSED, queries->samples);
   if (content == CONTENT_PASSES)
      draw_passes(queries);

   glBeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, queries->fragments);
   glBeginQuery(GL_VERTICES_SUBMITTED, queries->vertices);
   if (content == CONTENT_SCENE)
      draw_scene(job);
   glEndQuery(GL_VERTICES_SUBMITTED);

   glEndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
   glEndQuery(GL_SAMPLES_PASSED);
   window_swap();
}

/* Makes the default counters' queries, and for an empty frame their system calls too. */
static void
measure_by_hand(const struct job *job, unsigned count, enum content content)
{
   union {
      struct frame_queries of;
      GLuint all[sizeof(struct frame_queries) / sizeof(GLuint)];
   } queries;
   size_t size =
      content == CONTENT_PASSES ? sizeof(queries) : offsetof(struct frame_queries, passes);
   GLsizei num_queries = size / sizeof(GLuint);
   GLuint64 value;

   glGenQueries(num_queries, queries.all);
   while (count--) {
      measure_frame(job, &queries.of, content);
      if (content == CONTENT_NOTHING)
         read_cpu_totals();
      for (GLsizei i = 0; i < num_queries; i++) {
         glGetQueryObjectui64v(queries.all[i], GL_QUERY_RESULT_AVAILABLE, &value);
         glGetQueryObjectui64v(queries.all[i], GL_QUERY_RESULT, &value);
      }
   }
   glDeleteQueries(num_queries, queries.all);
}

static void
empty_frame_by_hand(struct job *job, unsigned count)
{
   measure_by_hand(job, count, CONTENT_NOTHING);
}

static void
drawn_frame_by_hand(struct job *job, unsigned count)
{
   measure_by_hand(job, count, CONTENT_SCENE);
}

static void
passes_by_hand(struct job *job, unsigned count)
{
   measure_by_hand(job, count, CONTENT_PASSES);
}

const struct workload frame_workloads[] = {
   {"empty-frame", empty_frame},
   {"empty-frame-by-hand", empty_frame_by_hand},
   {"drawn-frame", drawn_frame},
   {"drawn-frame-by-hand", drawn_frame_by_hand},
   {"passes", passes},
   {"passes-by-hand", passes_by_hand},
   {0},
};
