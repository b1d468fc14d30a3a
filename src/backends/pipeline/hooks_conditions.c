/* SPDX-License-Identifier: MIT */

/* The program's conditional rendering. */
#include "backends/pipeline/emulation.h"

/* Returns a checkpoint whose hidden query is zero exactly when the emulated query's result is, or
 * NULL if the driver's own query object will serve as the condition. */
static struct checkpoint *
find_condition(struct pipeline *pipeline, const struct emulated_query *emulated)
{
   struct checkpoint *sole = emulated_query_sole_checkpoint(emulated);
   struct glperfmon_result own = {0};
   uint64_t result = 0;

   if (sole || !emulated->range.to)
      return sole;

   emulated_query_read(pipeline, emulated, true, &result);
   query_gl_read(&pipeline->gl, emulated->driver_name, true, &own);
   return result && !own.value.u64 ? emulated->state->chain.last_nonzero : NULL;
}

/* The query that the driver must test in place of the program's. */
static GLuint
choose_condition(struct pipeline *pipeline, GLuint name)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;
   GLuint driver_name = names_to_driver(&pipeline->names, name);
   const struct emulated_query *emulated = emulated_query_find(pipeline, driver_name);

   if (info->open_list) {
      names_note_in_list(&pipeline->names, driver_name);
   } else if (emulated_query_is_active(emulated)) {
      driver_name = emulated->state->chain.running;
   } else if (emulated && emulated->state->chain.target == GL_SAMPLES_PASSED &&
              !info->in_begin_end) {
      struct checkpoint *condition = find_condition(pipeline, emulated);

      /* The driver reads the hidden query until the condition ends, so it must not be reused. */
      if (condition && !pipeline->condition)
         pipeline->condition = checkpoint_reference(condition);
      driver_name = condition ? condition->query : driver_name;
   }
   return driver_name;
}

static void
hook_BeginConditionalRender(struct pipeline *pipeline, GLuint name, GLenum mode)
{
   pipeline->gl.BeginConditionalRender(choose_condition(pipeline, name), mode);
}

static void
hook_BeginConditionalRenderNVX(struct pipeline *pipeline, GLuint name)
{
   PFNGLBEGINCONDITIONALRENDERNVXPROC begin = QUERY_GL_PROC(
      &pipeline->gl, PFNGLBEGINCONDITIONALRENDERNVXPROC, "glBeginConditionalRenderNVX");

   begin(choose_condition(pipeline, name));
}

static void
hook_EndConditionalRender(struct pipeline *pipeline)
{
   pipeline->gl.EndConditionalRender();
   if (!pipeline->gl.info->only_compiling)
      checkpoint_release(&pipeline->targets[PIPELINE_QUERY_SAMPLES_PASSED].chain,
                         &pipeline->condition);
}

bool
pipeline_hook_conditional_rendering(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, BeginConditionalRender) &&
          PIPELINE_HOOK(pipeline, BeginConditionalRenderNVX) &&
          PIPELINE_HOOK(pipeline, EndConditionalRender);
}
