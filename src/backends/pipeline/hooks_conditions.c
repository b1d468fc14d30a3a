/* SPDX-License-Identifier: MIT */

/* The program's conditional rendering. */
#include "backends/pipeline/guests.h"

/* A mark whose hidden query is zero just when the guest is, or NULL if its own object is. */
static struct mark *
find_condition(struct pipeline *pipeline, const struct guest *guest)
{
   struct mark *piece = guest_only_piece(guest);
   struct glperfmon_result own = {0};
   uint64_t result = 0;

   if (piece || !guest->range.to)
      return piece;

   guest_read(pipeline, guest, true, &result);
   query_gl_read(&pipeline->gl, guest->driver_name, true, &own);
   return result && !own.value.u64 ? guest->track->lane.last_nonzero : NULL;
}

/* The query that the driver must test in place of the program's. */
static GLuint
choose_condition(struct pipeline *pipeline, GLuint name)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;
   GLuint driver_name = names_to_driver(&pipeline->names, name);
   const struct guest *guest = guest_find(pipeline, driver_name);

   if (info->open_list) {
      names_note_in_list(&pipeline->names, driver_name);
   } else if (guest_is_active(guest)) {
      driver_name = guest->track->lane.running;
   } else if (guest && guest->track->lane.target == GL_SAMPLES_PASSED && !info->in_begin_end) {
      struct mark *condition = find_condition(pipeline, guest);

      /* The driver reads the hidden query until the condition ends, so it must not be reused. */
      if (condition && !pipeline->condition)
         pipeline->condition = mark_reference(condition);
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
      mark_release(&pipeline->tracks[PIPELINE_QUERY_SAMPLES_PASSED].lane, &pipeline->condition);
}

bool
pipeline_hook_conditional_rendering(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, BeginConditionalRender) &&
          PIPELINE_HOOK(pipeline, BeginConditionalRenderNVX) &&
          PIPELINE_HOOK(pipeline, EndConditionalRender);
}
