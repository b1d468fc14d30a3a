/* SPDX-License-Identifier: MIT */

/* The program's calls that begin and end queries. Where a call is wrong, the driver is
 * given one that is wrong in the same way, and raises the error itself. */
#include "backends/pipeline/emulation.h"
#include "util/macros.h"

static void
driver_begin(const struct pipeline *pipeline, struct query_call call, GLuint driver_name)
{
   if (call.is_indexed)
      pipeline->gl.BeginQueryIndexed(call.target, call.index, driver_name);
   else
      pipeline->gl.BeginQuery(call.target, driver_name);
}

static void
driver_end(const struct pipeline *pipeline, struct query_call call)
{
   if (call.is_indexed)
      pipeline->gl.EndQueryIndexed(call.target, call.index);
   else
      pipeline->gl.EndQuery(call.target);
}

static bool
can_pass_through(const struct pipeline *pipeline)
{
   return likely(!pipeline->intercepting && !pipeline->open_list_name);
}

/* Notes the command if a display list is open. Returns its target if it runs now, or NULL. */
static struct target_state *
note_command(struct pipeline *pipeline, struct query_call call, struct list_command command)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;
   struct target_state *state = pipeline_find_target(pipeline, call.target, call.index);

   if (state && info->open_list) {
      command.counter = state - pipeline->targets;
      command.target = call.target;
      pipeline_note_in_list(pipeline, command);
   }
   return pipeline->intercepting && !info->only_compiling && !info->in_begin_end ? state : NULL;
}

/* The driver's name for a query that a call may bring into being. */
static GLuint
claim(struct pipeline *pipeline, GLuint name)
{
   GLuint driver_name = names_claim(&pipeline->names, name);

   if (!pipeline->gl.info->open_list)
      return emulated_query_stand_in(pipeline, driver_name);

   names_note_in_list(&pipeline->names, driver_name);
   return driver_name;
}

static void
begin_claimed(struct pipeline *pipeline, struct query_call call, GLuint driver_name)
{
   struct target_state *state = note_command(
      pipeline, call, (struct list_command){.kind = LIST_BEGIN_QUERY, .name = driver_name});
   struct emulated_query *former = emulated_query_find(pipeline, driver_name);

   /* A second query on a busy target is an error. If the first is emulated, our hidden query is
    * active in its place, and the driver raises that error. */
   if (!state || state->emulated) {
      driver_begin(pipeline, call, driver_name);
      return;
   }

   bool was_free = state->chain.running != 0;
   target_hand_back(pipeline, state);
   driver_begin(pipeline, call, driver_name);

   if ((former || state->num_monitors) && driver_name &&
       query_gl_current(&pipeline->gl, call.target) == driver_name) {
      if (was_free && !pipeline->gl.info->open_list)
         target_begin_emulation(pipeline, state, call.target, driver_name, true);
      else
         emulated_query_destroy(pipeline, former);
   }
   target_resume(pipeline, state);
}

NOINLINE static void
begin(struct pipeline *pipeline, struct query_call call, GLuint name)
{
   begin_claimed(pipeline, call, claim(pipeline, name));
   names_confirm(&pipeline->names, name);
}

NOINLINE static void
end(struct pipeline *pipeline, struct query_call call)
{
   struct target_state *state =
      note_command(pipeline, call, (struct list_command){.kind = LIST_END_QUERY});

   if (!state) {
      driver_end(pipeline, call);
      return;
   }

   if (state->emulated && state->emulated->target == call.target) {
      target_end_emulation(state);
   } else {
      query_chain_pause(&state->chain);
      driver_end(pipeline, call);
   }
   target_resume(pipeline, state);
}

static void
hook_BeginQuery(struct pipeline *pipeline, GLenum target, GLuint name)
{
   if (can_pass_through(pipeline))
      pipeline->gl.BeginQuery(target, name);
   else
      begin(pipeline, (struct query_call){target}, name);
}

static void
hook_EndQuery(struct pipeline *pipeline, GLenum target)
{
   if (can_pass_through(pipeline))
      pipeline->gl.EndQuery(target);
   else
      end(pipeline, (struct query_call){target});
}

static void
hook_BeginQueryIndexed(struct pipeline *pipeline, GLenum target, GLuint index, GLuint name)
{
   begin(pipeline, (struct query_call){target, index, true}, name);
}

static void
hook_EndQueryIndexed(struct pipeline *pipeline, GLenum target, GLuint index)
{
   end(pipeline, (struct query_call){target, index, true});
}

static void
hook_QueryCounter(struct pipeline *pipeline, GLuint name, GLenum target)
{
   pipeline->gl.QueryCounter(claim(pipeline, name), target);
   names_confirm(&pipeline->names, name);
}

bool
pipeline_hook_listable(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, BeginQuery) && PIPELINE_HOOK(pipeline, EndQuery) &&
          PIPELINE_HOOK(pipeline, BeginQueryIndexed) && PIPELINE_HOOK(pipeline, EndQueryIndexed) &&
          PIPELINE_HOOK(pipeline, QueryCounter) && pipeline_hook_conditional_rendering(pipeline);
}
